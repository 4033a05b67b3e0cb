//! The message for each of a room's refusals.

use crate::games::unknown_topic;
use crate::protocol::{BadArguments, BadName, Doubt, Message, RoomFull, TooMany};
use crate::records::MAX_PUPILS;
use crate::rooms::{MAX_MEMBERS, Refusal};

pub fn explain(refusal: Refusal) -> Message {
    match refusal {
        Refusal::UnknownTopic(unknown) => unknown_topic(unknown),
        Refusal::Elsewhere(address) => Message::Elsewhere { address },
        Refusal::Full => Message::RoomFull(RoomFull::Members(MAX_MEMBERS)),
        Refusal::TooManyPupils => Message::RoomFull(RoomFull::Pupils(MAX_PUPILS)),
        Refusal::NoSuchRoom => Message::NoSuchRoom,
        Refusal::NameTaken => Message::NameTaken,
        Refusal::NameNeeded => Message::BadName(BadName::Missing),
        Refusal::Banned => Message::Banned,
        Refusal::Locked => Message::Locked,
        Refusal::NotHost => Message::NotHost,
        Refusal::NotAClass => Message::NoClass,
        Refusal::RoundRunning => Message::RoundRunning,
        Refusal::NoRound => Message::NoRound,
        Refusal::MatchRunning => Message::MatchRunning,
        Refusal::NoMatch => Message::NoMatch,
        Refusal::NoPublicTables => Message::NoPublic,
        Refusal::TooManyHousePlayers => Message::TooMany(TooMany::HousePlayers),
        Refusal::TooManyReactions => Message::TooMany(TooMany::Reactions),
        Refusal::NoTest => Message::NoTest,
        Refusal::NobodyToTest => Message::NobodyToTest,
        Refusal::NobodyToPlay => Message::NobodyToPlay,
        Refusal::TooFewForWheel => Message::TooFewForWheel,
        Refusal::NotInWheel => Message::NotInWheel,
        Refusal::NoSuchMember => Message::NoSuchMember { is_name_missing: false },
        Refusal::NotBanned => Message::NotBanned,
        Refusal::TooManyBans => Message::TooMany(TooMany::Bans),
        Refusal::FriendsOnly => Message::FriendsOnly,
        Refusal::BadKey => Message::BadArguments(BadArguments::NewKey),
        Refusal::OwnName => Message::OwnName,
        Refusal::TooManyClasses => Message::TooMany(TooMany::Classes),
        Refusal::TooManyLists | Refusal::TooManyListsToday => Message::TooMany(TooMany::Lists),
        Refusal::TooManyProjectors => Message::TooMany(TooMany::Projectors),
        Refusal::Paused => Message::Paused,
        Refusal::Unconfirmed => Message::NotKept(Doubt::Unconfirmed),
        Refusal::TooManyClassesToday => Message::TooMany(TooMany::ClassesToday),
        Refusal::Unavailable => Message::Unavailable,
    }
}
