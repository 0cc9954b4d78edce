//! Tries every order in which two sessions can act, hear each other and be cut off, with each step
//! of rejoining among the places to cut.

use std::collections::HashSet;

use super::*;
use crate::game::Offer;
use crate::record::Record;

const HOST: usize = 0;
const GUEST: usize = 1;

#[derive(Clone)]
struct World {
    ends: [Session; 2],
    keys: [PublicKey; 2],
    /// What each end has sent on the current connection, and the other has not read.
    wires: [VecDeque<Message>; 2],
    /// Whether the host has taken up the guest's current connection.
    attached: bool,
    /// What each end has been told of moves and results.
    changes: [Vec<Change>; 2],
    chats_sent: [usize; 2],
    chats_shown: [usize; 2],
    actions_left: u8,
    cuts_left: u8,
}

impl World {
    fn drain(mut self) -> Self {
        for end in [HOST, GUEST] {
            while let Some(output) = self.ends[end].poll_output() {
                match output {
                    Output::Send(message) if end == GUEST || self.attached => {
                        self.wires[end].push_back(message);
                    }
                    Output::Event(event) => self.note(end, event),
                    _ => {}
                }
            }
        }
        self
    }

    fn note(&mut self, end: usize, event: Event) {
        match event {
            Event::Chat { by, .. } if by as usize == end => self.chats_sent[end] += 1,
            Event::Chat { .. } => self.chats_shown[end] += 1,
            Event::Game(change @ (Change::Moved { .. } | Change::Finished(_))) => {
                self.changes[end].push(change);
            }
            Event::Ended(_) | Event::Abandoned(_) | Event::ChatLost(_) => panic!("{event:?}"),
            _ => {}
        }
    }

    fn deliver(&mut self, from: usize, now: Instant) {
        match self.wires[from].pop_front() {
            Some(Message::Hello(hello)) => {
                self.ends[HOST].admit(&hello, self.keys[GUEST], now).unwrap();
                self.attached = true;
            }
            Some(message) => self.ends[1 - from].handle_received(Received::Message(message), now),
            None => {}
        }
    }

    fn commands(&self, end: usize) -> Vec<Command> {
        if self.actions_left == 0 {
            return Vec::new();
        }
        let game = game(&self.ends[end]);
        let mut commands = vec![Command::Concede, Command::Answer(true), Command::Say("hi".into())];
        commands.extend(game.board().free_squares().next().map(Command::Play));
        commands
            .extend([Offer::Takeback, game.new_game(None, Some(Seat::Guest))].map(Command::Offer));
        commands
    }

    fn successors(&self, now: Instant) -> Vec<Self> {
        let mut worlds = Vec::new();
        let mut branch = |change: &dyn Fn(&mut Self)| {
            let mut world = self.clone();
            change(&mut world);
            worlds.push(world.drain());
        };
        for end in [HOST, GUEST] {
            branch(&|world| world.deliver(end, now));
            for command in self.commands(end) {
                branch(&|world| {
                    world.actions_left -= 1;
                    world.ends[end].handle_command(command.clone(), now);
                });
            }
        }
        if self.ends[GUEST].state == State::Securing {
            let secured = Received::Secured(self.keys[HOST]);
            branch(&|world| world.ends[GUEST].handle_received(secured.clone(), now));
        }
        if self.ends[GUEST].wants_connection() {
            branch(&|world| world.ends[GUEST].handle_connect(now));
        } else if self.cuts_left > 0 {
            // The guest notices at once. The host does so later, or not at all.
            branch(&|world| {
                world.wires = Default::default();
                world.attached = false;
                world.cuts_left -= 1;
                world.ends[GUEST].handle_disconnect(Outage::Reset.into(), now);
            });
        }
        if !self.attached && self.ends[HOST].is_connected() {
            branch(&|world| world.ends[HOST].handle_disconnect(Outage::Silence.into(), now));
        }
        worlds
    }

    fn fingerprint(&self) -> String {
        let ends = self.ends.each_ref().map(|end| (game(end), end.prompt, &end.state, &end.replay));
        let counts = (self.chats_shown, self.actions_left, self.cuts_left);
        format!("{:?}", (ends, &self.wires, self.attached, &self.changes, counts))
    }

    fn check_at_rest(&self) {
        let games = self.ends.each_ref().map(game);
        assert_eq!(Record::of(games[HOST]), Record::of(games[GUEST]));
        assert!(games.iter().any(|game| !matches!(game.prompt(), Prompt::Wait(_))), "both wait");
        assert_eq!(self.changes[HOST], self.changes[GUEST]);
        assert_eq!([self.chats_shown[GUEST], self.chats_shown[HOST]], self.chats_sent);
    }
}

#[test]
fn wherever_the_link_is_cut_both_ends_agree_afterwards_and_were_told_everything_once() {
    for host in [host(EMPTY), staying_host("XX./OO./...")] {
        let Pair { host, guest, now } = Pair::new(host);
        let start = World {
            ends: [host, guest],
            keys: [key("Ada"), key("Bob")],
            wires: Default::default(),
            attached: true,
            changes: Default::default(),
            chats_sent: [0; 2],
            chats_shown: [0; 2],
            actions_left: 3,
            cuts_left: 2,
        };
        let (mut seen, mut queue, mut rests_after_a_cut) = (HashSet::new(), vec![start], 0);
        while let Some(world) = queue.pop() {
            if world.attached && world.wires.iter().all(VecDeque::is_empty) {
                world.check_at_rest();
                rests_after_a_cut += u32::from(world.cuts_left < 2);
            }
            let successors = world.successors(now).into_iter();
            queue.extend(successors.filter(|next| seen.insert(next.fingerprint())));
        }
        assert!(rests_after_a_cut > 100);
    }
}
