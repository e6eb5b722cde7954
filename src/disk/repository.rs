//! Runs git on one repository.

use std::cell::RefCell;
use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::base::error::{Error, Result, bail};

/// What a hook's environment says of its own repository, relative to another folder.
const HOOK_VARIABLES: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"];

pub struct Repository {
    git_dir: PathBuf,
    pub top: PathBuf,
    objects: RefCell<Option<Session>>,
    attributes: RefCell<Option<Session>>,
}

impl Repository {
    /// The innermost one: that which git finds from the folder, or that which a hook is told of.
    pub fn holding(folder: &Path) -> Result<Self> {
        let real = folder
            .join(".")
            .canonicalize()
            .map_err(Error::io("open", folder))?;
        let found = Self::ask(&mut plain_git(&real));
        if env::var_os("GIT_DIR").is_some()
            && let Ok(told) = Self::ask(&mut Command::new("git"))
            && real.starts_with(&told.top)
            && !found
                .as_ref()
                .is_ok_and(|found| found.top.starts_with(&told.top))
        {
            return Ok(told);
        }
        found
    }

    fn ask(git: &mut Command) -> Result<Self> {
        let answer = run(git.args(["rev-parse", "--absolute-git-dir", "--show-toplevel"]))?;
        let answer = String::from_utf8_lossy(&answer);
        let Some((git_dir, top)) = answer.trim_end().split_once('\n') else {
            bail!("git names no work tree")
        };
        Ok(Self {
            git_dir: git_dir.into(),
            objects: RefCell::default(),
            attributes: RefCell::default(),
            top: Path::new(top)
                .canonicalize()
                .map_err(Error::io("open", Path::new(top)))?,
        })
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut git = plain_git(&self.top);
        git.arg("--git-dir")
            .arg(&self.git_dir)
            .args(["--work-tree", "."])
            .args(arguments);
        git
    }

    pub fn git(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        run(&mut self.command(arguments))
    }

    pub fn is_submodule(&self) -> bool {
        let parent = self.git(&["rev-parse", "--show-superproject-working-tree"]);
        parent.is_ok_and(|top| !top.is_empty())
    }

    /// Given a tag and a branch of one name, git would take the tag, and only warn.
    pub fn refuse_if_ambiguous(&self, revision: &str) -> Result<()> {
        let name = revision
            .split(['~', '^', '@', ':'])
            .next()
            .unwrap_or(revision);
        let similar = self.git(&["show-ref", "--", name]).unwrap_or_default();
        let similar = String::from_utf8_lossy(&similar);
        let meanings = ["", "tags/", "heads/", "remotes/"].map(|it| format!("refs/{it}{name}"));
        let mut found = Vec::from_iter(similar.split_whitespace());
        found.retain(|word| meanings.iter().any(|it| it == word));
        if found.len() > 1 {
            bail!("the name is ambiguous; write {}", found.join(" or "));
        }
        Ok(())
    }

    /// A shallow clone lacks most revisions, and git does not say so.
    pub fn with_hint_to_fetch(&self, cause: Error) -> Error {
        match self.git(&["rev-parse", "--is-shallow-repository"]) {
            Ok(answer) if answer.starts_with(b"true") => Error::new(format!(
                "{cause}; this is a shallow clone, so run `git fetch --unshallow origin \"+refs/heads/*:refs/remotes/origin/*\"`, or give actions/checkout `fetch-depth: 0`"
            )),
            _ => cause,
        }
    }

    pub fn lines(&self, arguments: &[&str]) -> Result<Vec<String>> {
        let answer = self.git(arguments)?;
        Ok(String::from_utf8_lossy(&answer)
            .lines()
            .map(str::to_owned)
            .collect())
    }

    /// The branch on which releases are made. HEAD may be at an old pin.
    pub fn main_line(&self) -> &'static str {
        let exists = |name: &&str| self.git(&["rev-parse", "--verify", name]).is_ok();
        let usual = [
            "refs/remotes/origin/HEAD",
            "refs/heads/main",
            "refs/heads/master",
        ];
        usual.into_iter().find(exists).unwrap_or("HEAD")
    }

    /// As git stores it.
    pub fn object(&self, name: &str) -> Result<Vec<u8>> {
        let read = |answer: &mut Answer| {
            let mut head = String::new();
            answer.read_line(&mut head)?;
            let size = head
                .trim_end()
                .rsplit(' ')
                .next()
                .and_then(|size| size.parse::<usize>().ok());
            let size =
                size.ok_or_else(|| io::Error::other(format!("it lacks the object {name}")))?;
            // A line end follows.
            let mut bytes = vec![0; size + 1];
            answer.read_exact(&mut bytes)?;
            bytes.pop();
            Ok(bytes)
        };
        self.converse(
            &self.objects,
            &["cat-file", "--batch"],
            &format!("{name}\n"),
            read,
        )
    }

    /// The mode, name and id of each entry of a tree, or of a commit's tree.
    pub fn tree(&self, id: &str) -> Result<Vec<(String, String, String)>> {
        let bytes = self.object(&format!("{id}^{{tree}}"))?;
        let (mut entries, mut rest) = (Vec::new(), bytes.as_slice());
        while let Some(end) = rest.iter().position(|&byte| byte == 0)
            && let Some((hash, after)) = rest[end + 1..].split_at_checked(id.len() / 2)
        {
            let head = String::from_utf8_lossy(&rest[..end]);
            let (mode, name) = head.split_once(' ').unwrap_or_default();
            let id = hash.iter().map(|byte| format!("{byte:02x}")).collect();
            entries.push((mode.trim_start_matches('0').to_owned(), name.to_owned(), id));
            rest = after;
        }
        Ok(entries)
    }

    /// A file as a checkout at `path` would have it, but for its line ends.
    pub fn checked_out(&self, id: &str, path: &str) -> Result<Vec<u8>> {
        let arguments = [
            "check-attr",
            "--stdin",
            "-z",
            "filter",
            "working-tree-encoding",
        ];
        // For each of the two come the path, the attribute and its value.
        let is_plain = |answer: &mut Answer| {
            let words = answer.split(0).take(6).collect::<io::Result<Vec<_>>>()?;
            Ok(words.iter().filter(|word| *word == b"unspecified").count() == 2)
        };
        if self.converse(&self.attributes, &arguments, &format!("{path}\0"), is_plain)? {
            self.object(id)
        } else {
            // `--batch` would state the size before the filter.
            self.git(&["cat-file", "--filters", &format!("--path={path}"), id])
        }
    }

    /// Puts a question to a git that stays running, and starts it if this is the first.
    fn converse<T>(
        &self,
        slot: &RefCell<Option<Session>>,
        arguments: &[&str],
        question: &str,
        read: impl FnOnce(&mut Answer) -> io::Result<T>,
    ) -> Result<T> {
        let mut slot = slot.borrow_mut();
        let converse = || {
            let session = match &mut *slot {
                Some(session) => session,
                empty => empty.insert(Session::start(self.command(arguments))?),
            };
            let input = session.git.stdin.as_mut().expect("it is a pipe");
            input.write_all(question.as_bytes())?;
            read(&mut session.answer)
        };
        let answer = converse().map_err(Error::io("ask", Path::new("git")));
        // Git exits if a partial clone cannot fetch an object, so the next question starts another.
        slot.take_if(|_| answer.is_err());
        answer
    }
}

type Answer = BufReader<ChildStdout>;

struct Session {
    git: Child,
    answer: Answer,
}

impl Session {
    fn start(mut command: Command) -> io::Result<Self> {
        command
            .env("GIT_FLUSH", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut git = command.spawn()?;
        let answer = BufReader::new(git.stdout.take().expect("it is a pipe"));
        Ok(Self { git, answer })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // It only reads, so nothing is lost; and how it ends changes nothing.
        let _ = self.git.kill().and_then(|()| self.git.wait());
    }
}

fn plain_git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    for variable in HOOK_VARIABLES {
        git.env_remove(variable);
    }
    git
}

fn run(git: &mut Command) -> Result<Vec<u8>> {
    let output = git
        .stdin(Stdio::null())
        .output()
        .map_err(Error::io("run", Path::new("git")))?;
    match String::from_utf8_lossy(&output.stderr).trim() {
        _ if output.status.success() => Ok(output.stdout),
        "" => bail!("git finds none"),
        words => bail!("git says: {words}"),
    }
}
