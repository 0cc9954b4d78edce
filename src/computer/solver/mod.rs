//! Exact answers, once no more than 64 squares still matter.
//!
//! Everything is learnt by asking one kind of [`Question`], now of one side and now of the other.

mod question;

use crate::board::{Board, DIRECTIONS, Mark};
use crate::computer::advice::Proof;
use crate::computer::budget::{Budget, OutOfBudget};
use crate::computer::position::Index;
use question::{Question, STOPPABLE, Squares, weight};

/// Wins up to this long are looked for before the game is solved to its end.
const SHORT_WIN: u32 = 4;
/// The table has at most 2 to this power entries, of 8 bytes each.
const TABLE_BITS: usize = 20;

/// Whether each side can stop all the other's lines, whatever is played now. Any board will do.
pub fn is_sure_tie(board: &Board) -> bool {
    [Mark::X, Mark::O].into_iter().all(|mark| {
        needs(board, mark).iter().map(|need| weight(need.len() as u32)).sum::<u32>() < STOPPABLE
    })
}

/// The first of `moves` that is best, and what is proven of it; or `None` if there are too many, or
/// the budget runs out. `moves` must be all the squares that matter, and none may win at once.
pub fn solve(board: &Board, moves: &[Index], budget: &mut Budget<'_>) -> Option<(Index, Proof)> {
    if moves.len() > Squares::BITS as usize {
        return None;
    }
    let bit = |square: &Index| moves.iter().position(|at| at == square).map_or(0, |at| 1 << at);
    let sets = |mark: Mark| -> Vec<Squares> {
        needs(board, mark).iter().map(|need| need.iter().map(bit).sum()).collect()
    };
    let mut solver = Solver {
        mine: sets(board.turn()),
        theirs: sets(board.turn().other()),
        moves: moves.len() as u32,
        proven: None,
        table: vec![0; 1 << TABLE_BITS.min(moves.len())],
        budget,
    };
    // Whatever was proven before the budget ran out still stands.
    let _ = solver.deepen();
    solver.proven.map(|(bit, proof)| (moves[bit as usize], proof))
}

/// The needs of `mark`: the free squares of each window in which the other side has no mark.
fn needs(board: &Board, mark: Mark) -> Vec<Vec<Index>> {
    let shape = board.shape();
    let mut needs = Vec::new();
    for start in shape.squares() {
        for direction in DIRECTIONS {
            let mut held = 0;
            let mut free = Vec::new();
            for square in shape.ray(start, direction).take(shape.line().into()) {
                match board.mark_at(square) {
                    None => free.extend(shape.index_of(square)),
                    Some(there) => held += usize::from(there == mark),
                }
            }
            if held + free.len() == usize::from(shape.line()) {
                needs.push(free);
            }
        }
    }
    needs
}

struct Solver<'a, 'b> {
    /// The needs of the side to move at the root, and of the other.
    mine: Vec<Squares>,
    theirs: Vec<Squares>,
    /// How many moves there are at the root. A move is the number of its bit.
    moves: u32,
    proven: Option<(u32, Proof)>,
    /// A transposition table: the keys of questions already answered, each with its answer in
    /// the lowest bit.
    table: Vec<u64>,
    budget: &'a mut Budget<'b>,
}

impl Solver<'_, '_> {
    /// Allows a move more each time until one side wins, so a win is the quickest and a loss the
    /// slowest. Once short wins are ruled out it solves the whole game, and stops if that is a tie.
    fn deepen(&mut self) -> Result<(), OutOfBudget> {
        let longest = self.moves.div_ceil(2);
        // The first move that is not yet known to lose.
        let mut holding = 0;
        for within in 1..=longest {
            if let Some(winning) = self.winning_move(within)? {
                self.proven = Some((winning, Proof::WinsIn(within as usize)));
                break;
            }
            let Some(next) = self.holding_move(holding, within)? else {
                self.proven = Some((holding, Proof::Loses));
                break;
            };
            holding = next;
            if within != SHORT_WIN.min(longest) {
                continue;
            }
            if let Some(winning) = self.winning_move(longest)? {
                self.proven = Some((winning, Proof::WinsWithin(longest as usize)));
            } else if let Some(tying) = self.holding_move(holding, longest)? {
                self.proven = Some((tying, Proof::Ties));
                break;
            } else {
                self.proven = Some((holding, Proof::Resists));
            }
            self.budget.note_proof();
        }
        Ok(())
    }

    /// The first move that wins within so many, itself included.
    fn winning_move(&mut self, within: u32) -> Result<Option<u32>, OutOfBudget> {
        let attacker = self.mine.clone();
        let defender = self.theirs.clone();
        self.first_to_succeed(&Question { attacker, defender, within, attacker_moves: true }, 0)
    }

    /// The first move from `start` on after which the other side cannot win within so many.
    fn holding_move(&mut self, start: u32, within: u32) -> Result<Option<u32>, OutOfBudget> {
        let attacker = self.theirs.clone();
        let defender = self.mine.clone();
        let root = Question { attacker, defender, within, attacker_moves: false };
        self.first_to_succeed(&root, start)
    }

    /// The first move from `start` on that gets the side to move the answer that it wants.
    fn first_to_succeed(
        &mut self,
        root: &Question,
        start: u32,
    ) -> Result<Option<u32>, OutOfBudget> {
        for bit in start..self.moves {
            if self.attacker_wins(&root.after(1 << bit))? == root.attacker_moves {
                return Ok(Some(bit));
            }
        }
        Ok(None)
    }

    fn attacker_wins(&mut self, question: &Question) -> Result<bool, OutOfBudget> {
        self.budget.spend()?;
        if let Some(answer) = question.immediate_answer() {
            return Ok(answer);
        }
        if let Some(block) = question.block() {
            return self.attacker_wins(&question.after(block));
        }
        let key = question.key();
        let slot = (key >> 1) as usize & (self.table.len() - 1);
        if self.table[slot] | 1 == key | 1 {
            return Ok(self.table[slot] & 1 == 1);
        }
        // The side to move gets the answer that it wants if any one move gives it.
        let mut answer = !question.attacker_moves;
        for square in &mut question.moves() {
            answer = self.attacker_wins(&question.after(square))?;
            if answer == question.attacker_moves {
                break;
            }
        }
        self.table[slot] = (key & !1) | u64::from(answer);
        Ok(answer)
    }
}
