//! Runs git on one repository.

use std::cell::RefCell;
use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::files::canonical;
use crate::base::error::{Error, Result, bail};
use crate::base::text::hex;

/// Git sets these for a hook. They describe the hook's repository, and may be relative paths, so
/// they would mislead a git that runs in another folder.
const HOOK_VARIABLES: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"];

pub struct Repository {
    git_dir: PathBuf,
    pub top: PathBuf,
    objects: RefCell<Option<Session>>,
    attributes: RefCell<Option<Session>>,
}

impl Repository {
    /// The innermost repository that holds the folder: the one that git finds from there, or, in a
    /// hook, the one that the environment names.
    pub fn holding(folder: &Path) -> Result<Self> {
        let real = canonical(folder)?;
        let found = Self::ask(&mut plain_git(&real));
        if env::var_os("GIT_DIR").is_some()
            && let Ok(told) = Self::ask(&mut Command::new("git"))
            && real.starts_with(&told.top)
            && !found.as_ref().is_ok_and(|it| it.top.starts_with(&told.top))
        {
            return Ok(told);
        }
        found
    }

    fn ask(git: &mut Command) -> Result<Self> {
        let answer = run(git.args(["rev-parse", "--absolute-git-dir", "--show-toplevel"]))?;
        let Some((git_dir, top)) = answer.split_once('\n') else {
            bail!("git names no work tree")
        };
        Ok(Self {
            git_dir: git_dir.into(),
            objects: RefCell::default(),
            attributes: RefCell::default(),
            top: canonical(Path::new(top))?,
        })
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut git = plain_git(&self.top);
        git.arg("--git-dir").arg(&self.git_dir);
        git.args(["--work-tree", "."]).args(arguments);
        git
    }

    /// What the command prints, without the final line end.
    pub fn git(&self, arguments: &[&str]) -> Result<String> {
        run(&mut self.command(arguments))
    }

    pub fn is_submodule(&self) -> bool {
        let parent = self.git(&["rev-parse", "--show-superproject-working-tree"]);
        parent.is_ok_and(|top| !top.is_empty())
    }

    /// Given a tag and a branch of one name, git would take the tag, and only warn.
    pub fn refuse_if_ambiguous(&self, revision: &str) -> Result<()> {
        let name = revision.split(['~', '^', '@', ':']).next();
        let name = name.unwrap_or(revision);
        let similar = self.git(&["show-ref", "--", name]).unwrap_or_default();
        let meanings = ["", "tags/", "heads/", "remotes/"].map(|it| format!("refs/{it}{name}"));
        let mut found = Vec::from_iter(similar.split_whitespace());
        found.retain(|word| meanings.iter().any(|it| it == word));
        if found.len() > 1 {
            bail!("the name is ambiguous; write {}", found.join(" or "));
        }
        Ok(())
    }

    pub fn is_shallow(&self) -> Result<bool> {
        Ok(self.git(&["rev-parse", "--is-shallow-repository"])? == "true")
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

    /// The bytes of an object, as git stores them.
    pub fn object(&self, name: &str) -> Result<Vec<u8>> {
        let read = |answer: &mut Answer| {
            let mut head = String::new();
            answer.read_line(&mut head)?;
            let size = head.split_whitespace().last().map(str::parse::<usize>);
            let Some(Ok(size)) = size else {
                return Err(io::Error::other(format!("it lacks the object {name}")));
            };
            // A line end follows.
            let mut bytes = vec![0; size + 1];
            answer.read_exact(&mut bytes)?;
            bytes.pop();
            Ok(bytes)
        };
        let question = format!("{name}\n");
        self.converse(&self.objects, "cat-file --batch", &question, read)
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
            entries.push((mode.trim_start_matches('0').into(), name.into(), hex(hash)));
            rest = after;
        }
        Ok(entries)
    }

    /// A file as a checkout at `path` would have it, but for its line ends.
    pub fn checked_out(&self, id: &str, path: &str) -> Result<Vec<u8>> {
        let command = "check-attr --stdin -z filter working-tree-encoding";
        // For each of the two attributes, git prints the path, the attribute and its value.
        let is_plain = |answer: &mut Answer| {
            let words = answer.split(0).take(6).collect::<io::Result<Vec<_>>>()?;
            Ok(words.iter().filter(|word| *word == b"unspecified").count() == 2)
        };
        if self.converse(&self.attributes, command, &format!("{path}\0"), is_plain)? {
            self.object(id)
        } else {
            // `--batch` cannot be used here, as it states the size that the file has before the
            // filter.
            output(&mut self.command(&["cat-file", "--filters", &format!("--path={path}"), id]))
        }
    }

    /// Puts a question to a git that stays running, and starts it if this is the first.
    fn converse<T>(
        &self,
        slot: &RefCell<Option<Session>>,
        command: &str,
        question: &str,
        read: impl FnOnce(&mut Answer) -> io::Result<T>,
    ) -> Result<T> {
        let (mut slot, arguments) = (slot.borrow_mut(), Vec::from_iter(command.split(' ')));
        let converse = || {
            let session = match &mut *slot {
                Some(session) => session,
                empty => empty.insert(Session::start(self.command(&arguments))?),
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
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut git = command
            .env("GIT_FLUSH", "1")
            .stderr(Stdio::null())
            .spawn()?;
        let answer = BufReader::new(git.stdout.take().expect("it is a pipe"));
        Ok(Self { git, answer })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // This git only reads, so it is safe to kill, and its exit status does not matter.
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

/// The top of the work tree that holds a real path.
pub fn work_tree_of(real: &Path) -> Option<&Path> {
    real.ancestors().find(|folder| folder.join(".git").exists())
}

fn run(git: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&output(git)?).trim_end().to_owned())
}

fn output(git: &mut Command) -> Result<Vec<u8>> {
    let output = git.output().map_err(Error::io("run", Path::new("git")))?;
    match String::from_utf8_lossy(&output.stderr).trim() {
        _ if output.status.success() => Ok(output.stdout),
        "" => bail!("git finds none"),
        words => bail!("git says: {words}"),
    }
}
