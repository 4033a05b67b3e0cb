//! The names that a room knows, and who is sitting under each.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::name::Name;
use super::round::{Member, PlayerId};

const MAX_KICKED: usize = 1000;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Roster {
    /// In the order in which they last came in.
    people: Vec<Person>,
    /// The visits that may not return.
    #[serde(alias = "banned")]
    kicked: VecDeque<PlayerId>,
    default_names_given: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Person {
    pub name: Name,
    pub score: u32,
    pub points: u32,
    pub seat: Option<Occupant>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Occupant {
    pub id: PlayerId,
    pub attendance: Attendance,
    pub is_watching: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attendance {
    Here,
    /// They dropped at this time, and have a key. They still count as being in the room.
    Awaited(Duration),
    /// They dropped at this time, and are no longer waited for. The seat is still theirs.
    Away(Duration),
    /// The room has been taken up after a restart, and waits for them until this time. They still count as being
    /// in the room.
    Expected(Duration),
}

impl Person {
    pub fn id(&self) -> Option<PlayerId> {
        self.seat.map(|seat| seat.id)
    }

    /// `None` unless they count as being in the room.
    pub fn member(&self) -> Option<Member> {
        let seat = self.seat.filter(|seat| !matches!(seat.attendance, Attendance::Away(_)))?;
        Some(Member { id: seat.id, name: self.name.clone(), score: self.score, points: self.points })
    }
}

impl Roster {
    pub fn of(people: Vec<Person>) -> Self {
        Self { people, ..Self::default() }
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    pub fn seats(&self) -> impl Iterator<Item = Occupant> {
        self.people.iter().filter_map(|person| person.seat)
    }

    /// Longest-standing first.
    pub fn members(&self) -> impl Iterator<Item = Member> {
        self.people.iter().filter_map(Person::member)
    }

    pub fn named(&self, name: &Name) -> Option<&Person> {
        self.people.iter().find(|person| person.name == *name)
    }

    pub fn named_mut(&mut self, name: &Name) -> Option<&mut Person> {
        self.people.iter_mut().find(|person| person.name == *name)
    }

    pub fn seated(&self, id: PlayerId) -> Option<&Person> {
        self.people.iter().find(|person| person.id() == Some(id))
    }

    pub fn seat_mut(&mut self, id: PlayerId) -> Option<&mut Occupant> {
        self.people.iter_mut().filter_map(|person| person.seat.as_mut()).find(|seat| seat.id == id)
    }

    /// Seats `id` under `name`, with whatever that name has scored.
    pub fn seat(&mut self, id: PlayerId, name: Name) {
        let (score, points) = self.forget(&name).map_or((0, 0), |known| (known.score, known.points));
        let seat = Some(Occupant { id, attendance: Attendance::Here, is_watching: false });
        self.people.push(Person { name, score, points, seat });
    }

    /// The name stays known.
    pub fn unseat(&mut self, id: PlayerId) {
        if let Some(person) = self.people.iter_mut().find(|person| person.id() == Some(id)) {
            person.seat = None;
        }
    }

    pub fn forget(&mut self, name: &Name) -> Option<Person> {
        let index = self.people.iter().position(|person| person.name == *name)?;
        Some(self.people.remove(index))
    }

    /// Forgets an absent name if there are over `limit`: the oldest with no score, or else the oldest.
    pub fn trim_absent(&mut self, limit: usize) {
        let absent = self.people.iter().enumerate().filter(|(_, person)| person.seat.is_none());
        if absent.clone().count() > limit
            && let Some((index, _)) = absent.min_by_key(|(_, person)| person.score > 0)
        {
            self.people.remove(index);
        }
    }

    pub fn note_kick(&mut self, id: PlayerId) {
        if self.kicked.len() == MAX_KICKED {
            self.kicked.pop_front();
        }
        self.kicked.push_back(id);
    }

    pub fn was_kicked(&self, id: PlayerId) -> bool {
        self.kicked.contains(&id)
    }

    pub fn default_name(&mut self, banned: &[Name]) -> Name {
        loop {
            self.default_names_given += 1;
            let name = Name::numbered(self.default_names_given);
            if self.named(&name).is_none() && !banned.contains(&name) {
                return name;
            }
        }
    }
}
