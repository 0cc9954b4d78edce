//! Tries every order in which two staying sessions can act, hear each other and be cut off, the
//! handshake of rejoining included.

use std::collections::{HashSet, VecDeque};

use super::staying::staying_host;
use super::tests::{exchange, guest};
use super::*;
use crate::game::Offer;

#[derive(Clone)]
struct World {
    ends: [Session; 2],
    /// What each end has sent on the current connection, and the other has not read.
    wires: [VecDeque<Message>; 2],
    /// Whether the host has taken up the guest's current connection.
    attached: bool,
    /// What each end has been told of moves, results and chat.
    told: [Vec<String>; 2],
    said: [usize; 2],
    actions_left: u8,
    cuts_left: u8,
}

impl World {
    fn drain(mut self) -> Self {
        for end in 0..2 {
            while let Some(output) = self.ends[end].poll_output() {
                match output {
                    Output::Send(message) if end == 1 || self.attached => {
                        self.wires[end].push_back(message)
                    }
                    Output::Event(Event::Chat { by, .. }) if by as usize == end => {
                        self.said[end] += 1
                    }
                    Output::Event(Event::Chat { .. }) => self.told[end].push("chat".into()),
                    Output::Event(Event::Game(
                        change @ (Change::Moved { .. } | Change::Finished(_)),
                    )) => {
                        self.told[end].push(format!("{change:?}"));
                    }
                    Output::Event(
                        event @ (Event::Ended(_) | Event::Abandoned(_) | Event::ChatLost(_)),
                    ) => {
                        panic!("{event:?}");
                    }
                    Output::Event(Event::Disconnected { how, .. }) => {
                        assert!(how.is_abrupt(), "{how:?}")
                    }
                    _ => {}
                }
            }
        }
        self
    }

    fn next(&self, now: Instant) -> Vec<Self> {
        let mut worlds = Vec::new();
        let mut branch = |change: &dyn Fn(&mut Self)| {
            let mut world = self.clone();
            change(&mut world);
            worlds.push(world.drain());
        };
        for end in 0..2 {
            branch(&|world| match world.wires[end].pop_front() {
                Some(Message::Hello(hello)) => {
                    world.ends[0].admit(&hello, [127, 0, 0, 1].into(), now).unwrap();
                    world.attached = true;
                }
                Some(message) => world.ends[1 - end].handle_message(message, now),
                None => {}
            });
            let game = &self.ends[end].view().unwrap().game;
            let mut commands =
                vec![Command::Concede, Command::Answer(true), Command::Say("hi".into())];
            commands.extend(game.board().free_squares().next().map(Command::Play));
            commands.extend(
                [Offer::Takeback, game.new_game(None, Some(Seat::Guest))].map(Command::Offer),
            );
            for command in commands.iter().filter(|_| self.actions_left > 0) {
                branch(&|world| {
                    world.actions_left -= 1;
                    world.ends[end].handle_command(command.clone());
                });
            }
        }
        if self.ends[1].wants_connection() {
            branch(&|world| world.ends[1].handle_connect(now));
        } else if self.cuts_left > 0 {
            // The guest notices at once. The host does so later, or not at all.
            branch(&|world| {
                (world.wires, world.attached) = Default::default();
                world.cuts_left -= 1;
                world.ends[1].handle_disconnect(LinkError::Closed, now);
            });
        }
        if !self.attached && self.ends[0].is_connected() {
            branch(&|world| world.ends[0].handle_disconnect(LinkError::Closed, now));
        }
        worlds
    }

    fn key(&self) -> String {
        let ends = self
            .ends
            .each_ref()
            .map(|end| (end.view(), end.prompt, end.wants_connection(), &end.replay));
        format!(
            "{:?}",
            (ends, &self.wires, self.attached, &self.told, self.actions_left, self.cuts_left)
        )
    }

    fn check_at_rest(&self) {
        let games = self.ends.each_ref().map(|end| &end.view().unwrap().game);
        assert_eq!(games[0].history(), games[1].history());
        assert!(games.iter().any(|game| !matches!(game.prompt(), Prompt::Wait(_))), "both wait");
        let [host, guest] = self
            .told
            .each_ref()
            .map(|told| told.iter().partition::<Vec<_>, _>(|one| *one == "chat"));
        assert_eq!(host.1, guest.1);
        assert_eq!([guest.0.len(), host.0.len()], self.said);
    }
}

#[test]
fn wherever_the_link_is_cut_both_ends_agree_afterwards_and_were_told_everything_once() {
    for position in [".../.../...", "XX./OO./..."] {
        let (mut host, mut guest, now) = (staying_host(position), guest("Bob"), Instant::now());
        exchange(&mut host, &mut guest);
        let (wires, told, said) = Default::default();
        let start = World {
            ends: [host, guest],
            wires,
            attached: true,
            told,
            said,
            actions_left: 3,
            cuts_left: 2,
        };
        let (mut seen, mut queue, mut rests) = (HashSet::new(), vec![start], 0);
        while let Some(world) = queue.pop() {
            if world.attached && world.wires.iter().all(VecDeque::is_empty) {
                world.check_at_rest();
                rests += u32::from(world.cuts_left < 2);
            }
            queue.extend(world.next(now).into_iter().filter(|next| seen.insert(next.key())));
        }
        println!("{position}: {} states, {rests} at rest after a cut", seen.len());
        assert!(rests > 100);
    }
}
