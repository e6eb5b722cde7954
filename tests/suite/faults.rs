//! Kills, full disks, races, links, closed pipes and oversized input.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Stdio;

use crate::support::*;

/// The commands that write, each in a project where it has something to replace.
fn writers() -> impl Iterator<Item = (&'static str, Project)> {
    ["generate", "check --fix", "import source --force", "lock"]
        .into_iter()
        .map(|command| {
            let project = Project::new();
            project.copy_in(&repository("registry"), "source");
            project.edit(CORE, |core| {
                insert(&mut core["instructions"], instruction("OpOldACME", 4032))
            });
            crate::generate::add_set(&project);
            project.run("generate").exits(0);
            project.run("lock").exits(0);
            project.remove(crate::generate::NEW_SET);
            project.replace(CORE, "OpOldACME", "OpNewACME");
            if command == "check --fix" {
                [CORE, ROLLING]
                    .iter()
                    .for_each(|path| project.write(path, shuffled(&project.read(path), 1)));
            }
            (command, project)
        })
}

fn twin(project: &Project) -> Project {
    let twin = Project::empty();
    twin.copy_in(&project.path(""), ".");
    twin
}

fn has_litter(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().to_string_lossy().ends_with(".spvreg-tmp"))
}

/// The kill follows the first temporary file at once, or waits until that is put in place.
#[test]
fn a_kill_between_two_files_leaves_each_whole_and_the_next_run_recovers() {
    let project = Project::new();
    project.run("generate").exits(0);
    // The notice is in most outputs, so the run has many files to replace.
    project.edit(CORE, |core| {
        list(&mut core["copyright"]).push("One more line.".into())
    });
    let (old, done) = (project.files(""), twin(&project));
    done.run("generate").exits(0);
    let (new, mut landed) = (done.files(""), 0);
    for attempt in 0..100 {
        let project = twin(&project);
        let folder = project.path("generated/include/spirv/unified1");
        let mut child = project
            .command(SPVREG)
            .arg("generate")
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut wait_while = |is_so: bool| {
            while has_litter(&folder) == is_so && child.try_wait().unwrap().is_none() {}
        };
        wait_while(false);
        if attempt % 2 == 1 {
            wait_while(true);
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let (litter, files): (Vec<_>, Vec<_>) = project
            .files("")
            .into_iter()
            .partition(|(name, _)| name.ends_with(".spvreg-tmp"));
        for (name, bytes) in &files {
            assert!(
                old.get(name) == Some(bytes) || new.get(name) == Some(bytes),
                "{name} is torn"
            );
        }
        project.run("generate").exits(0);
        assert_same_files(&project.files(""), &new);
        // Only a run that was cut short while it wrote leaves its temporary files.
        landed += usize::from(!litter.is_empty());
        if landed == 3 {
            return;
        }
    }
    panic!("only {landed} kills landed during a write");
}

#[test]
fn a_run_killed_in_the_middle_of_a_file_leaves_no_litter_for_long() {
    for (command, project) in writers() {
        let (old, done) = (project.files(""), twin(&project));
        done.run(command).exits(0);
        // A write past the size limit raises a signal, which ends the process there and then.
        assert_eq!(
            project
                .shell(&format!("ulimit -c 0 -f 100; exec spvreg {command}"))
                .code,
            None
        );
        let mut left = project.files("");
        let is_cut_short = |(name, bytes): (&String, &Vec<u8>)| {
            name.ends_with(".spvreg-tmp") && bytes.len() == 100 << 10
        };
        assert!(left.iter().any(is_cut_short), "{command}");
        left.retain(|name, _| !name.ends_with(".spvreg-tmp"));
        assert_same_files(&left, &old);
        project.run(command).exits(0);
        assert_same_files(&project.files(""), &done.files(""));
    }
}

#[test]
fn a_full_disk_changes_nothing() {
    for (command, project) in writers() {
        let old = project.files("");
        project
            .shell(&format!(
                "trap '' XFSZ; ulimit -f 100; exec spvreg {command}"
            ))
            .exits(2)
            .says("cannot write");
        assert_same_files(&project.files(""), &old);
    }
}

#[test]
#[ignore = "needs unshare and leave to mount"]
fn a_read_only_disk_changes_nothing() {
    for (command, project) in writers() {
        let old = project.files("");
        let script = format!(
            "unshare --mount sh -ec 'mount --bind -o ro . . && cd \"$PWD\" && exec spvreg {command}'"
        );
        project
            .shell(&script)
            .exits(2)
            .says("Read-only file system");
        assert_same_files(&project.files(""), &old);
    }
}

#[test]
fn runs_at_once_corrupt_nothing() {
    for (command, project) in writers() {
        let done = twin(&project);
        done.run(command).exits(0);
        std::thread::scope(|scope| {
            (0..4).for_each(|_| drop(scope.spawn(|| project.run(command).exits(0))))
        });
        assert_same_files(&project.files(""), &done.files(""));
    }
}

#[test]
fn permissions_and_links_stay() {
    for (command, project) in writers() {
        let name = match command {
            "generate" => "generated/include/spirv/unified1/spirv.h",
            "lock" => "spvreg.lock",
            _ => CORE,
        };
        let (link, real, old) = (
            project.path(name),
            project.path("elsewhere"),
            project.read(name),
        );
        fs::rename(&link, &real).unwrap();
        symlink(&real, &link).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        project.run(command).exits(0);
        assert!(link.is_symlink() && project.read(name) != old, "{command}");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn a_closed_pipe_is_no_panic_and_a_failed_write_no_success() {
    let project = Project::new();
    project.write(CORE, shuffled(&project.read(CORE), 0));
    let mut child = project
        .command(SPVREG)
        .arg("check")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(!String::from_utf8_lossy(&output.stderr).contains("panic"));
    project
        .shell("trap '' XFSZ; ulimit -f 1; exec spvreg explain > rules.txt")
        .exits(2)
        .says("cannot write the result");
}

#[test]
fn input_past_a_limit_is_refused_under_a_cap_on_memory_and_time() {
    let waiver = serde_json::json!({ "rule": "order", "entry": "OpNop", "reason": "ours" });
    let cases = [
        (
            CORE,
            "[".repeat(1_000_000),
            "nested deeper than the limit of 64",
        ),
        (
            CORE,
            format!("[{}0]", "0,".repeat(5_000_000)),
            "limit of 1000000 values",
        ),
        (MANIFEST, "{\"a\":".repeat(100_000), "nested deeper"),
        (
            CORE,
            format!("{{ \"operand_kinds\": [{}0] }}", "0,".repeat(2_000)),
            "limit of 2000 operand kinds",
        ),
        (
            MANIFEST,
            serde_json::json!({ "waivers": vec![waiver; 10_001] }).to_string(),
            "`waivers` has more than the limit of 10000 items",
        ),
        (
            XML,
            "<a x='/>'>".repeat(200_000),
            "limit of 64 nested elements",
        ),
        (
            XML,
            format!(
                "<a {}/>",
                (0..200_000)
                    .map(|n| format!("a{n}='' "))
                    .collect::<String>()
            ),
            "as many attributes",
        ),
        (
            XML,
            "<!DOCTYPE a [<!ENTITY x 'y'>]><a>&x;</a>".to_owned(),
            "invalid XML",
        ),
    ];
    let check =
        |project: &Project| project.shell("ulimit -v 1000000 -t 30; spvreg check --format json");
    for (path, text, words) in cases {
        let project = Project::small();
        project.write(path, text);
        check(&project).exits(1).prints(words);
    }
    let project = Project::small();
    fs::File::create(project.path(CORE))
        .unwrap()
        .set_len(20 << 30)
        .unwrap();
    check(&project)
        .exits(1)
        .prints("larger than the limit of 32 MiB");
    project.write(
        CORE,
        format!("{{ \"instructions\": [\n{}0] }}", "0,\n".repeat(30_000)),
    );
    let report = check(&project)
        .exits(1)
        .says("the limit is 10000 printed")
        .json();
    assert_eq!(
        (items(&report["findings"]).len(), &report["omitted"]),
        (10_000, &20_002.into())
    );
    project
        .shell(&format!("rm {CORE}; mkfifo {CORE}; spvreg check"))
        .exits(2)
        .says("not a regular file");
}

#[test]
fn two_spellings_of_one_folder_keep_both_files() {
    let project = Project::small();
    project.write("out/x/keep", "");
    project.write("templates/t/t.tera", "text");
    let outputs =
        r#"[{ "template": "t.tera", "path": "a" }, { "template": "t.tera", "path": "x/up/b" }]"#;
    project.write(
        "templates/t/target.json",
        format!(r#"{{ "outputs": {outputs} }}"#),
    );
    project.shell("ln -s .. out/x/up").exits(0);
    project
        .run("generate --templates templates --target t --out out")
        .exits(0);
    assert_eq!([project.read("out/a"), project.read("out/b")], ["text"; 2]);
}
