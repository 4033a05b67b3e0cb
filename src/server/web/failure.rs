//! The error replies of the `/class` routes.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::lists::{self, Advice, Cause, PreviewRow};
use crate::rooms::Refusal;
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

    /// With the file's first rows, and any `columns` or `separator` that might read it.
    pub fn of_list(refusal: &lists::Refusal) -> Self {
        let status = match refusal.cause {
            Cause::TooLarge { .. }
            | Cause::TooLargeUnpacked { .. }
            | Cause::TooManyEntries { .. }
            | Cause::FarCell { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        let remedy = if refusal.is_about_layout() { " Choose its columns." } else { "" };
        let error = format!("The file {refusal}.{remedy}");
        let mut body =
            json!({ "error": error, "rows": cells(&refusal.rows), "columns": null, "separator": null });
        for advice in refusal.advice.iter().rev() {
            match advice {
                Advice::Columns(choice) => body["columns"] = choice.to_string().into(),
                Advice::Separator(text) => body["separator"] = text.to_string().into(),
            }
        }
        Self { status, body }
    }
}

pub fn cells(rows: &[PreviewRow]) -> Value {
    rows.iter().map(|row| json!(row.cells)).collect()
}

impl From<StoreError> for Failure {
    fn from(_: StoreError) -> Self {
        Self::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "The server cannot reach its records just now. Try again in a moment.",
        )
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
            Refusal::TooManyLists => Self::new(
                StatusCode::TOO_MANY_REQUESTS,
                "Too many classes with long lists are open from here. Try again when one has closed.",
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
