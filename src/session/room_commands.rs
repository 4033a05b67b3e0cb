//! Turns the room commands into errands, and tells what came of them.

use std::sync::Arc;
use std::time::Duration;

use super::commands::RoomAction;
use super::room_news::Membership;
use super::{Session, Turn, room_tables};
use crate::games::select;
use crate::rooms::{Answer, Deal, Errand, MAX_MEMBERS, MAX_TIMER, Name, Refusal, Request, Welcome};
use crate::screen::{Code, Notice, Tone, counted};
use crate::words::{Deck, Secret, first_word};

impl Session {
    pub(super) fn host(&mut self, name: &str, turn: &mut Turn) {
        match self.name_for_room(name) {
            Ok(name) => {
                turn.errand = Some(Errand::Open { name, deck: Deck::new(self.dealer.deck.random(), 0) })
            }
            Err(refusal) => turn.say(refusal),
        }
    }

    pub(super) fn join(&self, arguments: &str, turn: &mut Turn) {
        let (code, name) = first_word(arguments);
        match self.name_for_room(name) {
            Ok(_) if code.is_empty() => {
                turn.refuse(Code::BadArguments, "Ask the host for the code: join CODE NAME")
            }
            Ok(name) => turn.errand = Some(Errand::Join { code_or_key: code.to_owned(), name }),
            Err(refusal) => turn.say(refusal),
        }
    }

    fn name_for_room(&self, name: &str) -> Result<Option<Name>, Notice> {
        if !self.has_rooms {
            return Err(Notice::refusal(
                Code::NoRooms,
                "Rooms need a server. Run wordhall, and connect with nc.",
            ));
        }
        let bad_name =
            || Notice::refusal(Code::BadName, "A name is 1 to 16 letters and digits, with no spaces.");
        if name.is_empty() { Ok(None) } else { Name::new(name).map(Some).ok_or_else(bad_name) }
    }

    pub(super) fn run_in_room(&mut self, action: RoomAction, arguments: &str, turn: &mut Turn) {
        let Some(room) = &self.room else {
            return turn
                .refuse(Code::NoRoom, "That works only in a room. Open one with /host, or use /join CODE.");
        };
        let selection = || select(&self.dealer.library, arguments);
        let request = match action {
            RoomAction::Leave => return self.go_to_menu(turn),
            RoomAction::Who => Ok(Request::Who),
            _ if !room.is_host() => Err(refused(Refusal::NotHost)),
            RoomAction::Results => return room_tables::results(room.snapshot(), turn),
            RoomAction::Start => selection().map(Deal::ToEveryone).map(Request::Deal),
            RoomAction::Deal => selection().map(Deal::ToOthers).map(Request::Deal),
            RoomAction::Set => own_word(arguments).map(Deal::HostsOwn).map(Request::Deal),
            RoomAction::Timer => limit(arguments).map(Request::Timer),
            RoomAction::Stop => Ok(Request::Stop),
            RoomAction::Kick => {
                Name::new(arguments).map(Request::Kick).ok_or_else(|| refused(Refusal::NoSuchMember))
            }
        };
        match request {
            Ok(request) => turn.errand = Some(Errand::Ask(request)),
            Err(refusal) => turn.say(refusal),
        }
    }

    /// Takes the result of the errand that `turn` held.
    pub fn resume(&mut self, result: Result<Answer, Refusal>, turn: &mut Turn) {
        match result {
            Ok(Answer::Entered(welcome)) => self.enter(welcome, turn),
            Ok(Answer::Done) => {}
            Ok(Answer::TimerSet(limit)) => {
                let seconds = limit.map(|limit| limit.as_secs());
                let text = match seconds {
                    Some(seconds) => {
                        format!("New rounds last {}.", counted(seconds as usize, "second", "seconds"))
                    }
                    None => "New rounds have no time limit.".to_owned(),
                };
                turn.say(Notice::new(Code::Timer, text).field("seconds", seconds));
            }
            Ok(Answer::Kicked(name)) => {
                turn.say(
                    Notice::new(Code::MemberKicked, format!("{name} is out of the room."))
                        .field("name", name.as_str()),
                );
            }
            Ok(Answer::Who(snapshot)) => room_tables::who(&snapshot, turn),
            Err(refusal) => turn.say(refused(refusal)),
        }
    }

    fn enter(&mut self, Welcome { member, code, key, snapshot }: Welcome, turn: &mut Turn) {
        self.step_out(turn);
        let name_of = |id| snapshot.member(id).map_or("", |member| member.name.as_str());
        let (name, host) = (name_of(member), name_of(snapshot.host));
        let next = if let Some(key) = key {
            let text = format!("Room code: {code}\nHost key: {key}");
            let spoken = format!(
                "{text}\nThe code is spelled {}.\nThe key is spelled {}.",
                spaced(&code),
                spaced(&key)
            );
            let opened = Notice::new(Code::RoomOpened, text).tone(Tone::Title).spoken(spoken);
            turn.say(opened.field("room", code.as_str()).field("key", key).field("name", name));
            format!(
                "You are {name}. Tell the others to connect and type: join {code} THEIRNAME\n\
                 Keep the key to yourself. If you drop out, join with it to be host again.\n\
                 When they are in, type start to race them, or set WORD to deal your own."
            )
        } else {
            let joined =
                Notice::new(Code::RoomJoined, format!("You are in room {code} as {name}.")).tone(Tone::Title);
            turn.say(joined.field("room", code).field("name", name).field("host", host));
            match (snapshot.host == member, &snapshot.running) {
                (true, _) => "You are the host. Type who to see the room, or help.".to_owned(),
                (false, Some(_)) => "A round is under way. You will play in the next one.".to_owned(),
                (false, None) => format!("The word will appear when {host} starts a round."),
            }
        };
        turn.say(Notice::new(Code::WhatNext, next));
        self.room = Some(Membership::new(member, snapshot));
    }
}

fn spaced(code: &str) -> String {
    code.chars().map(String::from).collect::<Vec<String>>().join(", ")
}

fn own_word(arguments: &str) -> Result<Arc<Secret>, Notice> {
    let (word, hint) = arguments.split_once(':').unwrap_or((arguments, ""));
    let refusal =
        |flaw| Notice::refusal(Code::BadWord, format!("Sorry, {flaw}. Try: set otter: Floats on its back"));
    Secret::new(word, hint, "").map(Arc::new).map_err(refusal)
}

fn limit(seconds: &str) -> Result<Option<Duration>, Notice> {
    match seconds.parse().map(Duration::from_secs) {
        Ok(limit) if limit <= MAX_TIMER => Ok((!limit.is_zero()).then_some(limit)),
        _ => {
            let text =
                format!("Give up to {} seconds, as in timer 60, or 0 for no limit.", MAX_TIMER.as_secs());
            Err(Notice::refusal(Code::BadArguments, text))
        }
    }
}

fn refused(refusal: Refusal) -> Notice {
    match refusal {
        Refusal::NoSuchRoom => {
            Notice::refusal(Code::NoSuchRoom, "No room has that code. Check it with the host.")
        }
        Refusal::Full => Notice::refusal(
            Code::RoomFull,
            format!("That room is full: it holds {MAX_MEMBERS}. Try again later."),
        ),
        Refusal::NameTaken => {
            Notice::refusal(Code::NameTaken, "That name is taken in this room. Join with another.")
        }
        Refusal::Banned => {
            Notice::refusal(Code::Banned, "The host sent you out of that room, so you cannot rejoin.")
        }
        Refusal::NotHost => {
            Notice::refusal(Code::NotHost, "Only the host can do that. Type /who to see who that is.")
        }
        Refusal::RoundRunning => {
            Notice::refusal(Code::RoundRunning, "A round is still going. Wait for it, or end it with /stop.")
        }
        Refusal::NoRound => {
            Notice::refusal(Code::NoRound, "There is no round to stop. Type start to begin one.")
        }
        Refusal::NobodyToPlay => Notice::refusal(
            Code::NobodyToPlay,
            "Nobody else is here to play. Wait for someone, or type start.",
        ),
        Refusal::NoSuchMember => {
            Notice::refusal(Code::NoSuchMember, "Nobody here has that name. Type /who for the list.")
        }
        Refusal::OwnName => Notice::refusal(Code::OwnName, "You cannot kick yourself. Type /leave to go."),
    }
}
