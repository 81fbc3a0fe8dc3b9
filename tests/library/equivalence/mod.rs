//! `diff` on random mazes that are written in two ways, held to a brute-force comparison of the mazes themselves.

mod maze;

use maze::{Style, mazes, styles};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzle::analysis::{PlanLine, Walk};
use puzzle::exercise::{Difference, Kind, Level, Subject, diff};
use puzzle::limits::Limits;
use puzzle::load::{Document, NoFiles};
use puzzle::search::Control;

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn renaming_and_re_encoding_keeps_a_model_equivalent(maze in mazes(), style in styles()) {
        for level in Level::ALL {
            let other = subject(&maze.written(&Style { keeps_labels: level == Level::Moves, ..style.clone() }));
            let plain = subject(&maze.written_plainly());
            prop_assert!(compared(&plain, &other, level).is_none(), "{level:?}");
            prop_assert!(compared(&other, &plain, level).is_none(), "{level:?}, the other way round");
        }
    }

    #[test]
    fn a_difference_is_the_nearest_and_replays(maze in mazes(), donor in mazes(), at in 0..24usize, style in styles()) {
        let changed = maze.with_part_of(&donor, at);
        let (reference, other) = (subject(&maze.written_plainly()), subject(&changed.written(&style)));
        for level in Level::ALL {
            let found = compared(&reference, &other, level);
            let nearest = found.as_ref().map(|found| (moves(found).len(), found.kind));
            match level {
                Level::Moves | Level::Steps => prop_assert_eq!(nearest, maze.nearest_difference(&changed, level)),
                Level::Answers => prop_assert_eq!(found.is_none(), maze.answers() == changed.answers()),
                Level::Facts => prop_assert_eq!(found.is_none(), maze.least_cost() == changed.least_cost()),
            }
            found.iter().for_each(|found| assert_replays(found, level, &reference, &other));
        }
    }
}

fn subject(text: &str) -> Subject {
    let document = Document::parse("maze.puz".as_ref(), text, &NoFiles).unwrap();
    Subject::new(&document, &[], Some("seen"), &Limits::default()).unwrap()
}

fn compared(reference: &Subject, other: &Subject, level: Level) -> Option<Difference> {
    diff(reference, other, level, &Control::default()).unwrap()
}

fn moves(difference: &Difference) -> &[String] {
    difference.objection.scene.as_ref().map_or(&[], |scene| &scene.moves)
}

fn replayed<'a>(subject: &'a Subject, moves: &[String]) -> Walk<'a> {
    let mut walk = Walk::new(&subject.program);
    for text in moves {
        let choice = walk.find(PlanLine { number: 1, text }).unwrap().expect("each move is applicable");
        walk.make(choice);
    }
    walk
}

/// Makes the moves, and sees the difference for itself where both files have the same labels.
fn assert_replays(found: &Difference, level: Level, reference: &Subject, other: &Subject) {
    let mut walk = replayed(if found.kind == Kind::MissingAnswer { reference } else { other }, moves(found));
    let cost = |walk: &mut Walk| {
        walk.choices().unwrap().into_iter().find(|it| Some(&it.label) == found.by.as_ref()).map(|it| it.cost)
    };
    match (level, found.kind) {
        (Level::Moves, kind) => {
            let mut right = replayed(reference, moves(found));
            let (expected, actual) = (cost(&mut right), cost(&mut walk));
            assert!(match kind {
                Kind::ExtraMove => expected.is_none() && actual.is_some(),
                Kind::MissingMove => expected.is_some() && actual.is_none(),
                Kind::Cost => expected.is_some() && actual.is_some() && expected != actual,
                _ => right.is_goal().unwrap() != walk.is_goal().unwrap(),
            });
        }
        (Level::Steps, Kind::ExtraMove | Kind::Cost) => assert!(cost(&mut walk).is_some()),
        (Level::Answers, _) | (Level::Facts, Kind::Cost) => assert!(walk.is_goal().unwrap()),
        _ => {}
    }
}
