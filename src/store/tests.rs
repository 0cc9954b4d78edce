use std::os::unix::fs::PermissionsExt;
use std::sync::Barrier;
use std::thread;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::*;
use crate::board::{Board, Shape};
use crate::game::{Opponent, Score};
use crate::record::Record;

const SAMPLE: &str = include_str!("../../tests/samples/5a3b1e0c7d.host.json");
const ID: MatchId = MatchId([0x5a, 0x3b, 0x1e, 0x0c, 0x7d]);

fn new_store() -> (TempDir, Store) {
    let home = TempDir::new().unwrap();
    let store = Store { folder: home.path().join("state/ttt") };
    (home, store)
}

fn decode(text: &str) -> Result<Saved, StoreError> {
    format::decode(text.as_bytes(), ID, Path::new("sample"))
}

/// A classic match with these moves, written `second` seconds after the epoch.
fn classic(moves: &str, second: u64) -> Saved {
    let moves = moves.split_whitespace().map(|name| Shape::CLASSIC.parse_square(name).unwrap());
    let empty = Record::new(Seat::Host, Board::new(Shape::CLASSIC));
    Saved {
        time: SystemTime::UNIX_EPOCH + Duration::from_secs(second),
        record: Record { moves: moves.collect(), ..empty },
        ..decode(SAMPLE).unwrap()
    }
}

fn write(store: &Store, seat: Seat, saved: &Saved) -> Result<OpenMatch, StoreError> {
    let mut open = OpenMatch::new(store.clone(), saved.id);
    open.write(seat, saved).map(|()| open)
}

#[test]
fn the_sample_opens_and_is_what_this_release_writes() {
    let saved = decode(SAMPLE).unwrap();
    assert_eq!((saved.opponent, saved.their_name.as_str()), (Opponent::Remote, "Bo \"B\" Ó"));
    assert_eq!(saved.record.score, Score { host: 2, guest: 1, ties: 3 });
    assert_eq!((saved.record.x, saved.record.moves.len()), (Seat::Guest, 3));
    assert_eq!((saved.options.port, saved.options.needs_password), (Some(4000), true));
    assert_eq!(format::encode(&saved), SAMPLE);
}

#[test]
fn a_file_that_is_cut_or_makes_no_sense_is_damaged() {
    let cuts = (0..SAMPLE.trim_end().len()).filter_map(|length| SAMPLE.get(..length));
    let edits = [
        ("b2 c3 b3", "b2 c3 b2"),
        ("b2 c3 b3", "b2 z9"),
        ("4x4:3", "5x5:3"),
        ("X.../O.../..../....", "XXX./OO../..../...."),
        ("\"wins\": 2", "\"wins\": 18446744073709551615"),
        ("\"their_key\": \"", "\"their_key\": \"0"),
    ];
    let edited = edits.map(|(from, to)| SAMPLE.replace(from, to));
    for text in cuts.chain(edited.iter().map(String::as_str)) {
        assert!(matches!(decode(text), Err(StoreError::Damaged { .. })), "{text}");
    }
}

#[test]
fn a_name_in_a_file_cannot_act_on_a_terminal() {
    let saved = decode(&SAMPLE.replace("Ann", r"A\u001b[2J\nn")).unwrap();
    assert_eq!(saved.my_name, "A�[2J�n");
}

#[test]
fn an_unreadable_file_is_named_and_never_replaced() {
    for (text, words) in [("{\"version\": 2}", "later release"), ("\0\0\0", "damaged")] {
        let (_home, store) = new_store();
        let other = Saved { id: MatchId([1; 5]), ..classic("5", 1) };
        write(&store, Seat::Host, &other).unwrap();
        let path = store.path(ID, Seat::Host);
        fs::write(&path, text).unwrap();

        let Listing { matches, mut unreadable } = store.list().unwrap();
        assert_eq!((matches, unreadable.len()), (vec![other], 1));
        unreadable.push(store.open(ID).unwrap_err());
        unreadable.push(write(&store, Seat::Host, &classic("5", 2)).unwrap_err());
        for said in unreadable.iter().map(ToString::to_string) {
            assert!(said.contains(words) && said.contains(path.to_str().unwrap()), "{said}");
        }
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn the_newer_copy_is_current_unless_both_ends_share_the_account() {
    for (host_time, same_account, moves) in [(1, false, 2), (3, false, 1), (1, true, 1)] {
        let (_home, store) = new_store();
        write(&store, Seat::Host, &classic("5", host_time)).unwrap();
        write(&store, Seat::Guest, &Saved { same_account, ..classic("5 1", 2) }).unwrap();
        let (saved, _) = store.open(ID).unwrap();
        assert_eq!(saved.record.moves.len(), moves);
        assert_eq!(store.list().unwrap().matches, [saved]);
        store.forget(ID).unwrap();
        assert_eq!(fs::read_dir(store.matches_folder()).unwrap().count(), 0);
    }
}

#[test]
fn a_guests_copy_opens_beside_a_damaged_one_and_keeps_the_last_way_of_hosting() {
    let (_home, store) = new_store();
    write(&store, Seat::Host, &classic("5", 1)).unwrap();
    write(&store, Seat::Guest, &Saved { options: Options::default(), ..classic("5 1", 2) })
        .unwrap();
    let (saved, _) = store.open(ID).unwrap();
    assert_eq!((saved.record.moves.len(), saved.options.bind.as_deref()), (2, Some("127.0.0.1")));
    fs::write(store.path(ID, Seat::Host), "damaged").unwrap();
    assert_eq!(store.open(ID).unwrap().0.record, saved.record);
}

#[test]
fn joining_a_branch_of_a_match_keeps_the_branch_with_another_player() {
    let (_home, store) = new_store();
    write(&store, Seat::Host, &classic("5 1 9", 1)).unwrap();
    let their_key = Some(crate::session::tests::key("Cy"));
    write(&store, Seat::Guest, &Saved { their_key, ..classic("5", 2) }).unwrap();
    let matches = store.list().unwrap().matches;
    let found: Vec<_> = matches.iter().map(|it| (it.id == ID, it.record.moves.len())).collect();
    assert_eq!(found, [(true, 1), (false, 3)]);
}

#[test]
fn a_match_stays_locked_while_its_file_is_replaced() {
    let (_home, store) = new_store();
    let saved = classic("5", 1);
    let mut open = write(&store, Seat::Host, &saved).unwrap();
    thread::scope(|scope| {
        let writer = scope.spawn(|| (0..50).try_for_each(|_| open.write(Seat::Host, &saved)));
        while !writer.is_finished() {
            assert!(matches!(store.open(ID), Err(StoreError::InUse(ID))));
        }
        writer.join().unwrap().unwrap();
    });
    assert!(matches!(store.forget(ID), Err(StoreError::InUse(ID))));
    drop(open);
    assert_eq!(store.open(ID).unwrap().0, saved);
}

#[test]
fn a_finished_game_resumes_at_the_next_one() {
    let mut saved = classic("1 4 2 5 3", 1);
    saved.record.score.host = 1;
    let next = Record::new(Seat::Guest, Board::new(Shape::CLASSIC));
    assert_eq!(saved.record_to_resume(), Record { score: saved.record.score, ..next });
    assert!(!saved.is_under_way());
}

#[test]
fn the_saver_keeps_the_last_state_of_each_match() {
    let (_home, store) = new_store();
    let (_poll, waker) = crate::sys::new_poll().unwrap();
    let saver = Saver::start(Some(store.clone()), Seat::Host, None, &waker);
    for id in [MatchId([1; 5]), MatchId([2; 5]), MatchId([3; 5])] {
        for moves in ["5", "5 1", "5 1 9"] {
            saver.save(Saved { id, ..classic(moves, 0) });
        }
    }
    assert!(saver.finish().is_empty());
    let matches = store.list().unwrap().matches;
    assert_eq!(matches.iter().map(|saved| saved.record.moves.len()).collect::<Vec<_>>(), [3; 3]);
}

#[test]
fn a_failed_write_keeps_the_earlier_state_and_a_later_one_is_still_tried() {
    let (_home, store) = new_store();
    let open = write(&store, Seat::Host, &classic("5", 1)).unwrap();
    let obstacle = store.path(ID, Seat::Host).with_extension("draft");
    fs::create_dir(&obstacle).unwrap();
    let (mut poll, waker) = crate::sys::new_poll().unwrap();
    let saver = Saver::start(Some(store.clone()), Seat::Host, Some(open), &waker);
    saver.save(classic("5 1", 0));
    poll.poll(&mut mio::Events::with_capacity(1), None).unwrap();
    assert!(matches!(saver.poll_report(), Some(Err(StoreError::Io { .. }))));
    assert_eq!(store.list().unwrap().matches, [classic("5", 1)]);
    fs::remove_dir(obstacle).unwrap();
    saver.save(classic("5 1 9", 0));
    assert!(matches!(saver.finish()[..], [Ok(())]));
    assert_eq!(store.open(ID).unwrap().0.record.moves.len(), 3);
}

#[test]
fn programs_that_start_together_get_one_private_key() {
    let (_home, store) = new_store();
    let start = Barrier::new(8);
    let first_use = || {
        start.wait();
        store.identity().unwrap().key()
    };
    let keys = thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(first_use)).map(|program| program.join().unwrap())
    });
    assert_eq!(keys, [store.identity().unwrap().key(); 8]);
    assert_eq!(fs::read_dir(&store.folder).unwrap().count(), 1);
    for path in [store.folder.clone(), store.folder.join("identity")] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
}
