//! Telling flags that were typed from their defaults.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, Error, FromArgMatches};

/// A group of flags, and whether any of them was on the command line.
pub struct Given<T> {
    pub args: T,
    pub any: bool,
}

impl<T: Args> FromArgMatches for Given<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let group = T::augment_args(Command::new("group"));
        let mut sources =
            group.get_arguments().map(|it| matches.value_source(it.get_id().as_str()));
        let any = sources.any(|source| source == Some(ValueSource::CommandLine));
        Ok(Self { args: T::from_arg_matches(matches)?, any })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl<T: Args> Args for Given<T> {
    fn augment_args(command: Command) -> Command {
        T::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        T::augment_args_for_update(command)
    }
}
