use std::net::SocketAddr;

use crate::board::Shape;
use crate::net::discovery::{Advert, Listing};
use crate::ui::terminal::game_list::{Answer, GameList};

fn game(port: u16) -> Listing {
    let advert = Advert::new("Ann", "attic", port, Some(Shape::CLASSIC), false);
    Listing { advert, addresses: vec![SocketAddr::from(([10, 0, 0, 1], port))] }
}

fn joined(list: &GameList, line: &str) -> Option<u16> {
    if let Answer::Join(target) = list.answer(line) { target.port } else { None }
}

#[test]
fn a_number_means_the_same_game_however_the_list_changes() {
    let mut list = GameList::default();
    let [a, b, c] = [11, 12, 13].map(game);
    assert!(list.update(vec![a.clone(), b.clone()]));
    assert!(!list.update(vec![b.clone(), a]));
    assert!(list.update(vec![c, b]));
    let answers = ["1", " 2\n", "3", "\n", "4", "0"].map(|line| joined(&list, line));
    assert_eq!(answers, [None, Some(12), Some(13), Some(12), None, None]);
    assert_eq!(list.answer("1"), Answer::Refused("That game is no longer open."));
    assert_eq!(list.question(), "Join which game? (Enter for 2, q to leave) ");
}

#[test]
fn an_empty_list_takes_only_an_address_or_a_wish_to_leave() {
    let list = GameList::default();
    assert_eq!(joined(&list, "\n"), None);
    assert_eq!(joined(&list, "attic 4000"), Some(4000));
    assert_eq!(list.answer("Q\n"), Answer::Leave);
}

#[test]
fn a_flood_of_games_is_cut_to_twenty_and_the_list_says_so() {
    let mut list = GameList::default();
    list.update((1..100).map(game).collect());
    assert_eq!(list.rows().matches("Ann on attic").count(), 20);
    assert!(list.rows().contains("Only 20 games"));
    list.update((1..=20).map(game).collect());
    assert!(!list.rows().contains("Only"));
}
