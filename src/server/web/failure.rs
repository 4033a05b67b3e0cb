//! The error replies of the `/class` routes.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::lists::Cause;
use crate::rooms::Refusal;
use crate::server::uploads::UploadError;
use crate::store::StoreError;

pub const JSON: &str = "application/json";

/// A refused request. Its body is JSON with at least `error` and `rows`.
pub struct Failure {
    pub status: StatusCode,
    body: Value,
}

impl Failure {
    pub fn new(status: StatusCode, error: &str) -> Self {
        Self { status, body: json!({ "error": error, "rows": [] }) }
    }

    pub fn address_is_busy() -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, "The server is busy with your address. Try again soon.")
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        let text = match error {
            StoreError::Unconfirmed => {
                "The database has not confirmed this yet. It takes effect as soon as it does."
            }
            _ => "The server cannot reach its records just now. Try again in a moment.",
        };
        Self::new(StatusCode::SERVICE_UNAVAILABLE, text)
    }
}

impl From<UploadError> for Failure {
    fn from(error: UploadError) -> Self {
        match error {
            UploadError::Busy => Self::new(
                StatusCode::TOO_MANY_REQUESTS,
                "The server is busy with other uploads. Try again in a moment.",
            ),
            UploadError::TooComplex => {
                Self::new(StatusCode::PAYLOAD_TOO_LARGE, &format!("The file {}.", Cause::TooComplex))
            }
            UploadError::Unreadable => {
                Self::new(StatusCode::UNPROCESSABLE_ENTITY, "The file could not be read.")
            }
            UploadError::ReaderFailed(_) => Self::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "The server cannot read files just now. If this goes on, tell whoever runs it.",
            ),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Elsewhere(address) => {
                let error = "The class is open on another instance. Send the list there.";
                let mut failure = Self::new(StatusCode::CONFLICT, error);
                failure.body["address"] = address.into();
                failure
            }
            Refusal::Unconfirmed => StoreError::Unconfirmed.into(),
            Refusal::TooManyLists => Self::new(
                StatusCode::TOO_MANY_REQUESTS,
                "Too many classes with long lists are open from here. Try again when one has closed.",
            ),
            Refusal::TooManyListsToday => Self::new(
                StatusCode::TOO_MANY_REQUESTS,
                "No more lists can be saved from here today. Try again tomorrow.",
            ),
            _ => StoreError::Unavailable.into(),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut response =
            (self.status, [(header::CONTENT_TYPE, JSON)], self.body.to_string()).into_response();
        if self.status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
