//! Verdicts as text, JSON or CSV, and their summary.

use serde::Serialize;

use super::verdict::{Ruling, Verdict};
use crate::Result;
use crate::cli::options::Format;
use crate::cli::tools::csv_line;
use crate::cli::{Exit, terminal};
use crate::puzzle::NamedGoal;
use crate::report::figures::{counted, one_line};
use crate::report::spreadsheet_text;

const CSV_HEADER: &str = "id,verdict,length,multi_tile_length,shortest,excess,first_illegal,works_as,lost_ground,message\n";

#[derive(Serialize)]
struct Object<'a> {
    id: &'a str,
    verdict: &'a str,
    length: Option<u64>,
    multi_tile_length: Option<u64>,
    shortest: Option<u64>,
    excess: Option<u64>,
    first_illegal: Option<usize>,
    works_as: Option<&'a str>,
    lost_ground: Option<Vec<usize>>,
    message: Option<&'a str>,
}

impl<'a> Object<'a> {
    fn of(verdict: &'a Verdict) -> Self {
        Self {
            id: &verdict.id,
            verdict: verdict.ruling.name(),
            length: verdict.length,
            multi_tile_length: verdict.multi_tile_length,
            shortest: verdict.shortest,
            excess: verdict.excess(),
            first_illegal: verdict.first_illegal,
            works_as: verdict.works_as.map(|notation| notation.name()),
            lost_ground: verdict
                .setbacks
                .as_ref()
                .map(|all| all.iter().map(|setback| setback.number).collect()),
            message: verdict.message.as_deref(),
        }
    }

    fn csv(&self) -> String {
        let counts = [
            self.length,
            self.multi_tile_length,
            self.shortest,
            self.excess,
            self.first_illegal.map(|number| number as u64),
        ];
        let counts = counts.map(|count| count.map_or(String::new(), |count| count.to_string()));
        let lost: Vec<String> = self.lost_ground.iter().flatten().map(usize::to_string).collect();
        let before = [spreadsheet_text(self.id).into_owned(), self.verdict.to_owned()];
        let after = [
            self.works_as.unwrap_or("").to_owned(),
            lost.join(" "),
            spreadsheet_text(self.message.unwrap_or("")).into_owned(),
        ];
        csv_line(before.into_iter().chain(counts).chain(after))
    }
}

/// Prints each verdict as it comes, and counts them.
#[derive(Default)]
pub struct Tally {
    format: Format,
    /// The goal and notation that were named last.
    setting: String,
    exit: Exit,
    solutions: u64,
    valid: u64,
    /// Valid solutions whose board's shortest length is known; the sums below are over these.
    measured: u64,
    shortest: u64,
    shortest_moves: u64,
    excess: u64,
    greatest_excess: u64,
}

impl Tally {
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn add(&mut self, verdict: &Verdict) -> Result<()> {
        let text = match self.format {
            Format::Text => self.new_setting(verdict) + &describe(verdict),
            Format::Json => {
                serde_json::to_string(&Object::of(verdict)).expect("numbers and strings serialise")
                    + "\n"
            }
            Format::Csv if self.solutions == 0 => {
                CSV_HEADER.to_owned() + &Object::of(verdict).csv()
            }
            Format::Csv => Object::of(verdict).csv(),
        };
        self.exit = self.exit.max(verdict.exit);
        self.solutions += 1;
        self.valid += u64::from(verdict.ruling == Ruling::Valid);
        if let Some((excess, shortest)) = verdict.excess().zip(verdict.shortest) {
            self.measured += 1;
            self.shortest += u64::from(excess == 0);
            self.shortest_moves += shortest;
            self.excess += excess;
            self.greatest_excess = self.greatest_excess.max(excess);
        }
        terminal::print(text)
    }

    /// Prints the summary of more than one solution.
    pub fn finish(self) -> Result<Exit> {
        match self.format {
            _ if self.solutions < 2 => {}
            Format::Text => terminal::print(format!("\n{}\n", self.summary()))?,
            Format::Json | Format::Csv => terminal::notice(self.summary()),
        }
        Ok(self.exit)
    }

    fn summary(&self) -> String {
        let percent = |part: u64, whole: u64| 100.0 * part as f64 / whole.max(1) as f64;
        let share = |part: u64| format!("{part} ({:.1}%)", percent(part, self.solutions));
        let mut text =
            format!("{}: {} valid", counted(self.solutions, "solution"), share(self.valid));
        if self.measured > 0 {
            text += &format!(
                ", {} shortest; excess {:.2} moves on average ({:.1}%), {} at most",
                share(self.shortest),
                self.excess as f64 / self.measured as f64,
                percent(self.excess, self.shortest_moves),
                self.greatest_excess,
            );
        }
        if self.measured < self.valid {
            text += &format!(
                "; the shortest length is unknown for {} of the valid",
                self.valid - self.measured
            );
        }
        text
    }

    /// Names the shape, the goal and the notation, if they have changed.
    fn new_setting(&mut self, verdict: &Verdict) -> String {
        let Some(goal) = &verdict.goal else { return String::new() };
        let name =
            NamedGoal::of(goal).map_or_else(|| goal.to_string(), |named| named.name().to_owned());
        let (shape, notation) = (goal.shape().in_words(), verdict.notation);
        let setting =
            format!("{shape}, goal {name}, notation {notation} ({})\n", notation.describe());
        if std::mem::replace(&mut self.setting, setting.clone()) == setting {
            String::new()
        } else {
            setting
        }
    }
}

fn describe(verdict: &Verdict) -> String {
    let mut parts = Vec::new();
    if let (Some(length), Some(multi)) = (verdict.length, verdict.multi_tile_length) {
        parts.push(format!("{} ({multi} multi-tile)", counted(length, "move")));
    }
    parts.extend(verdict.message.as_deref().map(|message| one_line(message).into_owned()));
    parts.extend(verdict.works_as.map(|other| {
        format!(
            "the moves solve the board in the opposite notation, --notation {other} ({})",
            other.describe()
        )
    }));
    parts.extend(verdict.shortest.map(|shortest| match verdict.excess() {
        Some(0) => "shortest".to_owned(),
        Some(excess) => format!("{excess} more than the shortest, {shortest}"),
        None => format!("the shortest solution has {}", counted(shortest, "move")),
    }));
    let mut text =
        format!("{}: {}: {}\n", one_line(&verdict.id), verdict.ruling.name(), parts.join("; "));
    for setback in verdict.setbacks.iter().flatten() {
        let (number, tile, after) = (setback.number, setback.tile, setback.distance);
        let letter = verdict.notation.orient(setback.step).letter();
        text += &format!(
            "  move {number} ({letter}, tile {tile}) lost ground: {} to {after} from the goal\n",
            after - 1
        );
    }
    if verdict.setbacks.is_none() && verdict.excess().is_some_and(|excess| excess > 0) {
        text += "  the moves that lost ground were not found within the limits\n";
    }
    text
}
