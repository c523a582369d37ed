//! Where boards come from: arguments, files, standard input, scrambles and suites.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::iter;
use std::path::{Path, PathBuf};

use crate::cli::terminal;
use crate::text::{BadEntry, Entry, Fields, ReadOptions, Reader, Suite, read_board};
use crate::{Board, Error, Result};

/// The largest file that is opened: some 400 million 4x4 boards. A pipe has no limit.
const MAX_FILE_BYTES: u64 = 16 << 30;

pub type Entries = Box<dyn Iterator<Item = Result<Entry, BadEntry>> + Send>;

pub enum Source {
    Text(String),
    File(PathBuf),
    Stdin,
    /// The board and its goal.
    Scramble(Result<(Board, Board)>),
    Suite(Suite),
}

impl Source {
    pub fn of_arguments(arguments: &[OsString]) -> Vec<Self> {
        match unquoted_board(arguments) {
            Some(text) => vec![Self::Text(text)],
            None => arguments.iter().map(|argument| Self::of_argument(argument)).collect(),
        }
    }

    fn of_argument(argument: &OsStr) -> Self {
        let path = Path::new(argument);
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !path.exists() && !looks_like_path(text) => Self::Text(text.to_owned()),
            _ => Self::File(path.to_owned()),
        }
    }

    /// Whether reading may have to wait for a person or for another program.
    fn may_block(&self) -> bool {
        match self {
            Self::File(path) => path.exists() && !path.is_file(),
            Self::Stdin => io::stdin().is_terminal() || !Path::new("/dev/stdin").is_file(),
            _ => false,
        }
    }

    /// The number of boards, where it is known without waiting for a file or a pipe.
    pub fn count(&self, options: &ReadOptions) -> Option<usize> {
        match self {
            Self::Text(text) => Some(Reader::new(text.as_bytes(), "", options).count()),
            Self::File(_) | Self::Stdin => None,
            Self::Scramble(_) => Some(1),
            Self::Suite(suite) => Some(suite.count()),
        }
    }

    pub fn open(self, options: &ReadOptions) -> Entries {
        let id = (options.boards_before + 1).to_string();
        let refuse = |id, error| -> Entries { Box::new(iter::once(Err(BadEntry { id, error }))) };
        match self {
            Self::Text(text) => with_notes(Reader::of_text(&text, &quoted(&text), options)),
            Self::File(path) => match open_file(&path) {
                Ok((file, live)) => read(file, &path.display().to_string(), options, live),
                Err(error) => refuse(id, error),
            },
            Self::Stdin => read(io::stdin(), "standard input", options, self.may_block()),
            Self::Scramble(Ok((board, goal))) => {
                let (goal, fields) = (Some(goal), Fields::default());
                Box::new(iter::once(Ok(Entry { id, board, goal, known_length: None, fields })))
            }
            Self::Scramble(Err(error)) => refuse(id, error),
            Self::Suite(suite) => Box::new(suite.entries().map(Ok)),
        }
    }
}

fn read(
    text: impl Read + Send + 'static,
    name: &str,
    options: &ReadOptions,
    live: bool,
) -> Entries {
    with_notes(Reader::new(text, name, &ReadOptions { live, ..options.clone() }))
}

fn with_notes(mut reader: Reader<'static>) -> Entries {
    Box::new(iter::from_fn(move || {
        let entry = reader.next();
        for note in reader.take_notes() {
            terminal::notice(format_args!("note: {note}"));
        }
        entry
    }))
}

/// The file, and whether it is a pipe or a device, whose writer may be waiting for an answer.
fn open_file(path: &Path) -> Result<(File, bool)> {
    let unreadable = |cause: io::Error| {
        Error::file(
            path,
            format_args!(
                "cannot read: {}",
                match cause.kind() {
                    io::ErrorKind::NotFound => "no such file".to_owned(),
                    kind => kind.to_string(),
                }
            ),
        )
    };
    let file = File::open(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if metadata.is_dir() {
        return Err(Error::input("this is a folder; name the files in it").at(path.display()));
    }
    if metadata.len() > MAX_FILE_BYTES {
        let cause = format!("the file is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30);
        return Err(Error::input(cause).at(path.display()));
    }
    Ok((file, !metadata.is_file()))
}

/// Whether an argument that names no file was meant to, as `boards/hard.txt` was.
fn looks_like_path(text: &str) -> bool {
    let is_word = |part: &str| part.chars().filter(|c| c.is_alphabetic()).count() >= 2;
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| is_word(end));
    let has_folder = text.contains(['/', '\\']) && text.split(['/', '\\']).any(is_word);
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).count();
    (has_extension || has_folder && numbers < 4) && read_board(text, None).is_err()
}

/// `solve-optimal 1 2 3/4 0 5`, typed without quotes, arrives as one argument a tile.
fn unquoted_board(arguments: &[OsString]) -> Option<String> {
    let words: Vec<&str> = arguments.iter().map(|word| word.to_str()).collect::<Option<_>>()?;
    let is_cell = |part: &str| part.len() <= 2 || part.len() <= 3 && part.parse::<u32>().is_ok();
    let is_piece = |word: &&str| {
        let pieces = word.trim_matches(['[', ']', ',']).split('/');
        pieces.clone().count() <= 2 && pieces.into_iter().all(is_cell)
    };
    let is_file = |word: &&str| *word == "-" || Path::new(word).is_file();
    (words.len() >= 3 && words.iter().all(is_piece) && !words.iter().all(is_file))
        .then(|| words.join(" "))
}

/// How messages name a board given as an argument.
fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let start: String = text.chars().take(SHOWN).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{more}")
}
