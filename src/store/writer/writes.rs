//! The kinds of write, and which statements make each.

use sqlx::AnyConnection;

use crate::records::{ClassChange, ClassId, KeyHash};
use crate::store::classes::{self, NewClass};
use crate::store::error::StoreError;
use crate::store::handovers::{self, Handover};
use crate::store::leases::{self, Claim, Instance};
use crate::store::players::{self, PlayerChange};
use crate::store::queue::Verdict;
use crate::store::{Core, changes, expiry, lists};
use crate::words::Secret;

pub enum Write {
    ChangeClass(ClassId, ClassChange),
    ChangePlayer(KeyHash, PlayerChange),
    /// Gives up the lease on the room with this name.
    Release(String),
    HandOver(Handover),
    /// Erases the handover with this name.
    EraseHandover(String),
    Claim(Claim),
    CreateClass(ClassId, NewClass),
    ReplaceKey {
        class: ClassId,
        old: KeyHash,
        new: KeyHash,
    },
    ReplaceCode {
        class: ClassId,
        old: String,
        new: String,
    },
    ReplaceList(ClassId, Vec<Secret>),
    Disband(ClassId),
    /// Runs one of the rules of expiry, on what was last used before this time.
    Expire(&'static str, i64),
    /// Deletes some of the rows that erased classes have left.
    Purge,
    #[cfg(test)]
    Sql(&'static str),
}

impl Write {
    /// Whether a run of such writes is made by a few statements together.
    pub(super) fn shares_statements(&self) -> bool {
        matches!(
            self,
            Self::ChangeClass(..)
                | Self::ChangePlayer(..)
                | Self::Release(_)
                | Self::HandOver(_)
                | Self::EraseHandover(_)
        )
    }

    /// What such a write deletes must leave no copy on the disk.
    pub(super) fn is_erasing(&self) -> bool {
        matches!(
            self,
            Self::ChangeClass(_, ClassChange::RemovePupil(_) | ClassChange::Bans(_))
                | Self::ChangePlayer(_, PlayerChange::Forget)
                | Self::ReplaceList(..)
                | Self::Disband(_)
                | Self::Expire(..)
                | Self::Purge
                | Self::EraseHandover(_)
        )
    }
}

/// The outer error is the database's. The inner one is an ordinary refusal, which must change nothing.
pub type Applied = sqlx::Result<Verdict>;

/// The verdict on a write that needed a row to change.
pub fn found(rows_affected: u64) -> Verdict {
    if rows_affected > 0 { Ok(()) } else { Err(StoreError::NotFound) }
}

/// `writes` is either one write, or any number that share their statements.
pub async fn run_group(
    db: &mut AnyConnection,
    core: &Core,
    instance: &Instance,
    writes: &[&Write],
) -> sqlx::Result<Vec<Verdict>> {
    let holder = instance.id;
    let verdict = match writes[0] {
        Write::ChangeClass(..)
        | Write::ChangePlayer(..)
        | Write::Release(_)
        | Write::HandOver(_)
        | Write::EraseHandover(_) => {
            return run_together(db, holder, writes).await;
        }
        Write::Claim(claim) => leases::claim(db, instance, claim).await?,
        Write::CreateClass(id, class) => classes::create(db, &core.class_pool, holder, *id, class).await?,
        Write::ReplaceKey { class, old, new } => classes::replace_key(db, holder, *class, old, new).await?,
        Write::ReplaceCode { class, old, new } => classes::replace_code(db, holder, *class, old, new).await?,
        Write::ReplaceList(class, list) => lists::replace(db, holder, *class, list).await?,
        Write::Disband(class) => classes::disband(db, holder, *class).await?,
        Write::Expire(rule, cutoff) => expiry::apply_rule(db, rule, *cutoff).await?,
        Write::Purge => expiry::purge_some(db).await?,
        #[cfg(test)]
        Write::Sql(sql) => sqlx::Executor::execute(db, *sql).await.map(|_| Ok(()))?,
    };
    Ok(vec![verdict])
}

/// Only the order within each kind matters, since no kind depends on another in the same transaction.
async fn run_together(db: &mut AnyConnection, holder: i64, writes: &[&Write]) -> sqlx::Result<Vec<Verdict>> {
    let (mut class_changes, mut player_changes, mut releases) = (Vec::new(), Vec::new(), Vec::new());
    let (mut handed_over, mut taken_up) = (Vec::new(), Vec::new());
    for write in writes {
        match write {
            Write::ChangeClass(class, change) => class_changes.push((*class, change)),
            Write::ChangePlayer(key, change) => player_changes.push((*key, change)),
            Write::Release(room) => releases.push(room.as_str()),
            Write::HandOver(handover) => handed_over.push(handover),
            Write::EraseHandover(name) => taken_up.push(name.as_str()),
            _ => {}
        }
    }
    // A claim locks a lease and then its class. The same order here keeps two instances from deadlocking.
    leases::release(db, holder, &releases).await?;
    let mut class_verdicts = changes::apply(db, holder, &class_changes).await?.into_iter();
    let mut player_verdicts = players::apply(db, &player_changes).await?.into_iter();
    // A room that was taken up may be handed over again at once, so erasing comes first.
    handovers::delete(db, &taken_up).await?;
    handovers::save(db, holder, &handed_over).await?;
    let verdict = |write: &&Write| match write {
        Write::ChangeClass(..) => class_verdicts.next(),
        Write::ChangePlayer(..) => player_verdicts.next(),
        _ => Some(Ok(())),
    };
    Ok(writes.iter().filter_map(verdict).collect())
}
