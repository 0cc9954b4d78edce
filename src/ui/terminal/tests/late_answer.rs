use crate::game::{Opponent, Prompt, Wait};
use crate::ui::controller::Snapshot;
use crate::ui::controller::tests::setup;
use crate::ui::terminal::late_answer::{Handling, LateAnswer};

#[test]
fn a_no_is_taken_for_the_question_that_a_vanished_guest_left_open() {
    let mut late = LateAnswer::default();
    let mut state = Snapshot::new(setup(Opponent::Remote));
    state.prompt = Some(Prompt::PlayAgain);
    for (wait, is_due) in [(Wait::Return, false), (Wait::Join, true)] {
        late.handle_prompt(state.prompt.replace(Prompt::Wait(wait)), Prompt::Wait(wait));
        assert_eq!(late.is_due(&state), is_due);
    }
    assert!(matches!(late.judge("n", &state), Handling::Leave));
}
