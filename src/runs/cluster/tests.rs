use super::folder::{PLAN, RECEIPT, SOLUTION};
use super::plan::{Plan, Proof};
use super::*;
use crate::runs::sealed::tests::{assert_all_damage_is_refused, fixture};
use crate::{Status, Store};

fn merged(folder: &Folder) -> Vec<Option<(Status, Option<u64>)>> {
    let survey = Survey::of(folder);
    assert_eq!(survey.faults, []);
    let outcomes = survey.boards.into_iter().map(|board| board.outcome.ok());
    outcomes.map(|outcome| outcome.map(|it| (it.status(), it.length()))).collect()
}

#[test]
fn runs_of_the_first_format_still_merge() {
    let open = |name| Folder::open(&fixture(name)).unwrap();
    assert_eq!(merged(&open("split")), [Some((Status::Optimal, Some(42)))]);
    let limited = Some((Status::Budget, None));
    assert_eq!(merged(&open("shards")), [Some((Status::Optimal, Some(1))), None, limited]);
}

#[test]
fn no_flipped_bit_or_truncation_goes_unseen() {
    let files = [
        (PLAN, "split/plan"),
        (RECEIPT, "split/receipts/0.done"),
        (RECEIPT, "shards/receipts/0.done"),
        (SOLUTION, "split/solutions/42"),
    ];
    for (format, name) in files {
        let opens = |copy: &_| format.read::<serde::de::IgnoredAny>(copy).is_ok();
        assert_all_damage_is_refused(&fixture(name), opens);
    }
}

/// A new plan for the fixture's board, changed by `alter`.
fn replanned(scratch: &tempfile::TempDir, alter: fn(&mut Proof)) -> (Folder, Store) {
    let store = Store::open(scratch.path().join("tables")).threads(1);
    let Plan { request, .. } = Folder::open(&fixture("split")).unwrap().plan;
    let mut planned = plan(request, &store).unwrap();
    alter(planned.proof.as_mut().unwrap());
    (Folder::create(&scratch.path().join("run"), &planned).unwrap(), store)
}

#[test]
fn a_task_refuses_a_search_tree_that_is_not_the_plans() {
    let alterations: [fn(&mut Proof); 3] = [
        |proof| proof.fingerprint ^= 1,
        |proof| proof.stages.iter_mut().for_each(|stage| stage.split ^= 1),
        |proof| proof.stages.iter_mut().for_each(|stage| stage.units += 1),
    ];
    for alter in alterations {
        let scratch = tempfile::tempdir().unwrap();
        let (folder, store) = replanned(&scratch, alter);
        let refusal = Worker::new(&folder, store, 1).run(0, &mut Vec::new()).unwrap_err();
        assert!(refusal.to_string().contains("planned with other tables"), "{refusal}");
        assert!(Survey::of(&folder).missing.contains(&0));
    }
}

#[test]
fn a_cancelled_task_ticks_off_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, store) = replanned(&scratch, |_| ());
    let mut worker = Worker::new(&folder, store.clone(), 1);
    assert_eq!(worker.run(0, &mut Vec::new()), Ok(Ended::Finished));
    let before = Survey::of(&folder);
    store.cancel_flag().cancel();
    assert_eq!(worker.run(1, &mut Vec::new()), Ok(Ended::Interrupted));
    let after = Survey::of(&folder);
    assert_eq!((after.progress, after.missing), (before.progress, before.missing));
}

#[test]
fn an_array_stays_within_slurms_limit_on_indices() {
    let folder = Folder::open(&fixture("shards")).unwrap();
    let survey = Survey { missing: vec![5, 6, 7, 9, 1004, 1005], ..Survey::default() };
    assert_eq!(slurm::ranges(slurm::next_array(&folder, &survey).into_iter()), "5-7,9,1004");
}
