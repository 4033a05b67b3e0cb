//! Checks the host key that every `/class` request must carry.

use std::time::Duration;

use axum::http::{HeaderMap, StatusCode, header};
use tokio::time::timeout;

use super::client::Client;
use super::failure::Failure;
use crate::limits::Need;
use crate::records::ClassId;
use crate::server::shared::Shared;

/// How long a request may wait for its address's turn to try a key.
const KEY_QUEUE_DEADLINE: Duration = Duration::from_secs(9);

/// The sender of a request that had a class's host key.
pub struct Teacher {
    pub class: ClassId,
    key: String,
}

impl Teacher {
    /// A wrong key delays the address's next try, just as a wrong room code does.
    pub async fn authorise(shared: &Shared, client: &Client, headers: &HeaderMap) -> Result<Self, Failure> {
        let key = bearer_token(headers).ok_or_else(unauthorised)?;
        let turn = timeout(KEY_QUEUE_DEADLINE, client.address.turn(Need::Code)).await;
        let class = turn.map_err(|_| Failure::address_is_busy())?.attempt(class_of_key(shared, key)).await;
        if class.as_ref().is_err_and(|failure| failure.status == StatusCode::UNAUTHORIZED) {
            shared.telemetry.metrics.wrong_codes.inc();
        }
        Ok(Self { class: class?, key: key.to_owned() })
    }

    /// Fails if the key has been replaced, or the class erased, since the request began.
    pub async fn check_key_again(&self, shared: &Shared) -> Result<(), Failure> {
        class_of_key(shared, &self.key).await.map(drop)
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

async fn class_of_key(shared: &Shared, key: &str) -> Result<ClassId, Failure> {
    match shared.store.find_class(key.trim()).await? {
        Some(class) if class.is_host => Ok(class.id),
        _ => Err(unauthorised()),
    }
}

fn unauthorised() -> Failure {
    Failure::new(StatusCode::UNAUTHORIZED, "That is not a class's host key.")
}
