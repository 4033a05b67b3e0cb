//! Limits the finished rounds that the rooms of one address keep in memory.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::address::PerAddress;

/// Rows of results in all the rooms that one address has opened: 100 rounds each for 15 classes of 28.
const MAX_HISTORY_ROWS: usize = 50_000;

/// The rows of one room's history, which count against an address until this is dropped.
pub struct HistoryCharge {
    address: Arc<PerAddress>,
    rows: usize,
}

impl HistoryCharge {
    pub fn new(address: Arc<PerAddress>) -> Self {
        Self { address, rows: 0 }
    }

    /// How many rows the address's other rooms leave for this one.
    pub fn limit(&self) -> usize {
        let in_other_rooms = self.address.history_rows().load(Relaxed) - self.rows;
        MAX_HISTORY_ROWS.saturating_sub(in_other_rooms)
    }

    pub fn set(&mut self, rows: usize) {
        if rows != self.rows {
            self.address.history_rows().fetch_add(rows, Relaxed);
            self.address.history_rows().fetch_sub(self.rows, Relaxed);
            self.rows = rows;
        }
    }
}

impl Drop for HistoryCharge {
    fn drop(&mut self) {
        self.set(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Addresses;

    #[test]
    fn a_room_s_rows_count_against_the_other_rooms_until_it_is_dropped() {
        let address = Arc::new(Addresses::new(1, 0)).get([192, 0, 2, 1].into());
        let mut first = HistoryCharge::new(Arc::clone(&address));
        let second = HistoryCharge::new(address);
        first.set(300);
        first.set(200);
        assert_eq!((first.limit(), second.limit()), (MAX_HISTORY_ROWS, MAX_HISTORY_ROWS - 200));
        drop(first);
        assert_eq!(second.limit(), MAX_HISTORY_ROWS);
    }
}
