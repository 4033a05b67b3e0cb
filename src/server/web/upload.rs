//! `PUT /class/words`: receives a class's list, reads it, and saves it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::time::timeout;
use tracing::info;

use super::class_files::{body_holding, turn_to_transfer};
use super::client::Client;
use super::failure::{Failure, JSON, cells};
use super::teacher::Teacher;
use crate::hall::Lane;
use crate::lists::{self, Options};
use crate::server::shared::Shared;
use crate::words::Secret;

const MAX_BYTES: usize = 2 << 20;
const MAX_ENTRIES: usize = 5000;

/// A larger upload is read this far and thrown away, so that the browser lives to see the refusal.
const MAX_DISCARDED: usize = 32 << 20;

const BODY_DEADLINE: Duration = Duration::from_secs(20);

pub async fn put_words(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    Query(query): Query<HashMap<String, String>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Failure> {
    let teacher = Teacher::authorise(&shared, &client, &headers).await?;
    let turn = turn_to_transfer(&client).await?;
    let bytes = timeout(BODY_DEADLINE, read_body(body)).await;
    let bytes = bytes
        .map_err(|_| Failure::new(StatusCode::REQUEST_TIMEOUT, "The file took too long to arrive."))??;
    let options = options(&query)?;
    let read = shared
        .searches
        .run(Lane::Advice, &client.address, &mut || false, move || read_list(&bytes, &options))
        .await;
    let (entries, reply) =
        read.map_err(|_| Failure::new(StatusCode::UNPROCESSABLE_ENTITY, "The file could not be read."))??;
    if query.get("preview").is_none_or(|preview| ["0", "false"].contains(&preview.as_str())) {
        let words = entries.len();
        teacher.check_key_again(&shared).await?;
        shared.rooms.set_class_list(teacher.class, entries, Arc::clone(&client.address)).await?;
        info!(class = %teacher.class, words, "class list saved");
    }
    Ok(([(header::CONTENT_TYPE, JSON)], body_holding(turn, stream::iter([Ok(reply)]))).into_response())
}

async fn read_body(body: Body) -> Result<Vec<u8>, Failure> {
    let (mut chunks, mut bytes, mut size) = (body.into_data_stream(), Vec::new(), 0);
    while size <= MAX_DISCARDED
        && let Some(chunk) = chunks.next().await
    {
        let chunk =
            chunk.map_err(|_| Failure::new(StatusCode::BAD_REQUEST, "The file did not arrive whole."))?;
        size += chunk.len();
        if size <= MAX_BYTES {
            bytes.extend_from_slice(&chunk);
        }
    }
    if size > MAX_BYTES {
        return Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "The file is over 2 MiB."));
    }
    Ok(bytes)
}

fn options(query: &HashMap<String, String>) -> Result<Options, Failure> {
    let given = |name: &str| query.get(name).filter(|value| !value.is_empty());
    let bad = |name: &str, problem: &dyn std::fmt::Display| {
        Failure::new(StatusCode::BAD_REQUEST, &format!("In {name}: {problem}."))
    };
    Ok(Options {
        columns: given("columns")
            .map(|text| text.parse())
            .transpose()
            .map_err(|problem| bad("columns", &problem))?,
        separator: given("separator")
            .map(|text| text.parse())
            .transpose()
            .map_err(|problem| bad("separator", &problem))?,
        max_bytes: MAX_BYTES,
        max_unpacked_bytes: MAX_BYTES,
        max_entries: MAX_ENTRIES,
        restricts_workbooks: true,
    })
}

/// The entries, and the JSON that shows them.
fn read_list(bytes: &[u8], options: &Options) -> Result<(Vec<Secret>, String), Failure> {
    let (entries, report) =
        lists::read_bytes(bytes, options).map_err(|refusal| Failure::of_list(&refusal))?;
    let entry = |secret: &Secret| {
        let also: Vec<&str> = secret.also().collect();
        json!({ "word": secret.word(), "hint": secret.hint(), "topic": secret.topic(), "also": also })
    };
    let reply = json!({
        "entries": entries.iter().map(entry).collect::<Value>(),
        "warnings": report.warnings.iter().map(ToString::to_string).collect::<Value>(),
        "rows": cells(&report.rows),
    });
    Ok((entries, reply.to_string()))
}
