//! Kills, hangups, full disks, read-only folders, rival processes and memory caps.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use loyd::{Board, Solver, Store};
use rustix::process::{Pid, Signal, kill_process};

use super::{build_in, draws, files_in, shortest};
use crate::support::{Ran, board, pdb_build, run, shape, solve_optimal};

const TABLES: &str = "--partition 6-6-3";

fn spawn(folder: &Path, words: &str) -> Child {
    let mut command = pdb_build();
    command.args(words.split(' ')).arg("--dir").arg(folder);
    command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Solves Korf's board 12, which needs 45 moves.
fn assert_solves(folder: &Path) {
    let words =
        format!("--suite korf100 --ids 12 --format json {TABLES} --dir {}", folder.display());
    let ran = run(solve_optimal(), &Vec::from_iter(words.split(' ')), "");
    assert_eq!((ran.code, &ran.json()[0]["length"]), (0, &45.into()), "{}", ran.stderr);
}

/// Runs `pdb-build`, after some shell commands such as `ulimit`.
fn build_after(setup: &str, folder: &Path, words: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{setup}; exec \"$0\" \"$@\"")).arg(pdb_build().get_program());
    run(shell, &Vec::from_iter(words.split(' ').chain(["--dir", folder.to_str().unwrap()])), "")
}

#[test]
fn a_kill_at_any_moment_of_a_build_or_a_pack_leaves_only_good_tables() {
    let (folder, mut draw) = (tempfile::tempdir().unwrap(), draws(3));
    let rebuild = format!("{TABLES} --force");
    for words in [&rebuild[..], "pack", "unpack"] {
        // The moments are spread over however long a whole run takes on this machine.
        let started = Instant::now();
        assert_eq!(build_in(folder.path(), words).code, 0);
        let whole = started.elapsed().as_micros() as usize;
        for _ in 0..6 {
            build_in(folder.path(), if words == "unpack" { "pack" } else { "unpack" });
            let mut child = spawn(folder.path(), words);
            std::thread::sleep(Duration::from_micros(draw(whole) as u64));
            child.kill().unwrap();
            child.wait().unwrap();
            let verified = build_in(folder.path(), "verify");
            assert!(
                verified.code == 0 && verified.stdout.matches(": ok").count() >= 3,
                "{verified:?}"
            );
        }
        assert_solves(folder.path());
    }
}

#[test]
fn a_build_clears_old_partial_tables_and_spares_those_that_may_be_live() {
    let folder = tempfile::tempdir().unwrap();
    let leave = |name: &str, minutes: u64| {
        let path = folder.path().join(name);
        let written = SystemTime::now() - Duration::from_secs(60 * minutes);
        File::create(&path).unwrap().set_modified(written).unwrap();
        path
    };
    let left = [
        leave(".a.pdb.old.partial", 70),
        leave(".loyd.lock", 70),
        leave(".a.pdb.live.partial", 50),
        leave(".notes.x.partial", 70),
    ];
    assert_eq!(build_in(folder.path(), "--size 2x3").code, 0);
    assert_eq!(left.map(|path| path.exists()), [false, false, true, true]);
}

#[test]
fn a_build_waits_for_the_lock_file_and_not_for_a_lock_on_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let locks = [File::open(&folder), File::create(folder.path().join(".loyd.lock"))];
    let [on_folder, on_file] = locks.map(Result::unwrap);
    on_folder.lock().unwrap();
    on_file.lock().unwrap();
    let mut child = spawn(folder.path(), "--size 2x3");
    let mut notices = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notices.next().unwrap().unwrap().contains("waiting for another build"));
    on_file.unlock().unwrap();
    assert!(child.wait().unwrap().success());
}

/// Another machine that has mapped a table would lose it if the file were renamed over.
#[test]
fn a_good_table_is_left_in_place_by_a_forced_build_and_by_an_unpacking() {
    let folder = tempfile::tempdir().unwrap();
    build_in(folder.path(), "--size 3x3");
    let (plain, held) = (files_in(folder.path()).remove(0), folder.path().join("held"));
    std::fs::hard_link(&plain, &held).unwrap();
    let links = || held.metadata().unwrap().nlink();
    assert_eq!((build_in(folder.path(), "--size 3x3 --force").code, links()), (0, 2));

    build_in(folder.path(), "pack");
    std::fs::hard_link(&held, &plain).unwrap();
    assert_eq!((build_in(folder.path(), "unpack").code, links()), (0, 2));
    assert_eq!(files_in(folder.path()), [plain, held]);
}

#[test]
fn an_empty_variable_names_no_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut command = pdb_build();
    command.env("LOYD_DIR", "").env("HOME", home.path()).env_remove("XDG_CACHE_HOME");
    let ran = run(command, &["--size", "2x2"], "");
    assert!(ran.code == 0 && ran.stdout.contains(home.path().to_str().unwrap()), "{ran:?}");
}

#[test]
#[allow(unsafe_code)]
fn a_hangup_stops_a_run_unless_it_was_being_ignored() {
    // Both are set, since the tests may run under `nohup`, which no shell can undo.
    for (action, expected) in [(libc::SIG_DFL, 3), (libc::SIG_IGN, 0)] {
        let mut command = solve_optimal();
        // SAFETY: `signal` may be called between fork and exec, and neither action installs code.
        unsafe {
            command.pre_exec(move || {
                libc::signal(libc::SIGHUP, action);
                Ok(())
            });
        }
        command.args(["--mode", "parity", "--format", "json"]).stderr(Stdio::null());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut boards = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut ask = || {
            writeln!(boards, "1 2 3/4 5 6/7 0 8").unwrap();
            assert!(answers.next().unwrap().unwrap().contains("solvable"));
        };
        // An answer shows that the handlers are in place.
        ask();
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        if expected == 0 {
            (0..20).for_each(|_| ask());
            drop(boards);
        }
        assert_eq!(child.wait().unwrap().code(), Some(expected));
    }
}

/// A limit on file size fails a write midway, as a full disk does.
#[test]
fn a_full_disk_leaves_no_table_and_loses_none() {
    let folder = tempfile::tempdir().unwrap();
    let full = "trap '' XFSZ; ulimit -f 200";
    let ran = build_after(full, folder.path(), TABLES);
    assert!(ran.code == 4 && ran.stderr.contains("cannot write"), "{ran:?}");
    assert!(files_in(folder.path()).is_empty());

    build_in(folder.path(), TABLES);
    assert_eq!(build_after(full, folder.path(), "pack").code, 4);
    assert_eq!(files_in(folder.path()).len(), 3);
    assert_solves(folder.path());
}

#[test]
fn a_read_only_folder_serves_its_tables_and_refuses_a_build() {
    let home = tempfile::tempdir().unwrap();
    let (folder, program) = (home.path().join("tables"), home.path().join("solve-optimal"));
    build_in(&folder, "--size 3x3");
    // Root may write anywhere, so as root the test runs a copy of the program as nobody.
    assert!(
        Command::new("cp")
            .arg(solve_optimal().get_program())
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let set_mode = |path: &Path, mode| {
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap()
    };
    set_mode(home.path(), 0o755);
    set_mode(&folder, 0o555);
    let solve = |tiles| {
        let mut command = Command::new(&program);
        if folder.metadata().unwrap().uid() == 0 {
            command.uid(65_534);
        }
        run(command, &[tiles, "--dir", folder.to_str().unwrap()], "")
    };
    let (served, refused) = (solve("8 6 7/2 5 4/3 0 1"), solve("4 1 2/0 5 3"));
    set_mode(&folder, 0o755);
    assert!(served.code == 0 && served.stdout.contains("31"), "{served:?}");
    let said = refused.stdout + &refused.stderr;
    assert!(
        refused.code == 4 && said.contains("permission denied") && said.contains("--dir"),
        "{said}"
    );
}

#[test]
fn two_builders_and_a_solver_share_one_folder() {
    let folder = tempfile::tempdir().unwrap();
    let builders =
        [spawn(folder.path(), TABLES), spawn(folder.path(), &format!("{TABLES} --compress"))];
    assert_solves(folder.path());
    assert!(
        builders
            .map(|builder| builder.wait_with_output().unwrap())
            .iter()
            .all(|output| output.status.success())
    );
    assert_eq!((build_in(folder.path(), "verify").code, files_in(folder.path()).len()), (0, 3));
}

#[test]
fn a_table_can_be_rebuilt_packed_and_deleted_while_it_is_in_use() {
    let (folder, goal) = (tempfile::tempdir().unwrap(), Board::blank_first(shape(4, 4)));
    let tables = Store::open(&folder).tables(&goal, &"6-6-3".parse().unwrap()).unwrap();
    let solver = Solver::builder(goal.clone()).tables(tables).build().unwrap();
    let start = board("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15");
    for words in [&format!("{TABLES} --force"), "pack"] {
        assert_eq!(build_in(folder.path(), words).code, 0);
        assert_eq!(shortest(&solver, &start, &goal), 45);
    }
    folder.close().unwrap();
    assert_eq!(shortest(&solver, &start, &goal), 45);
}

#[test]
fn a_build_past_the_memory_is_refused_with_the_figures() {
    let folder = tempfile::tempdir().unwrap();
    let allowed = build_in(folder.path(), "--partition 7-8 --memory 300MB");
    let huge = build_in(folder.path(), "--size 5x5 --partition 1,2,3,4,5,6,7,8,9,10");
    let mut refusals = vec![(allowed, "only 300.0 MB is allowed"), (huge, "TB of memory")];
    if cfg!(target_os = "linux") {
        refusals.push((
            build_after("ulimit -v 300000", folder.path(), "--partition 7-8"),
            "MB of memory",
        ));
    }
    for (ran, figure) in refusals {
        assert!(
            ran.code == 4 && ran.stderr.contains("needs at least") && ran.stderr.contains(figure),
            "{ran:?}"
        );
    }
    assert!(files_in(folder.path()).is_empty());
}
