//! Locking for state that connections share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// One connection's panic must not spread to the others through a poisoned lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
