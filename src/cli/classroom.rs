//! `wordhall classroom`: the server as a teacher runs it on her own computer, with plain words in place of a log.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use tokio::sync::watch;
use tracing::level_filters::LevelFilter;

use super::arguments::ServeArguments;
use super::output::Failure;
use super::serve;
use crate::server::{Listen, ListenError, Server};

pub fn run(arguments: ServeArguments) -> Result<ExitCode, Failure> {
    let arguments = arguments.for_classroom();
    if arguments.web().is_empty() {
        return Err("a classroom needs the page, so --web cannot be none".into());
    }
    // A server behind a proxy has a public URL, and pupils do not need its own port.
    if arguments.web().iter().all(is_loopback) && arguments.config().public_url.is_none() {
        return Err("pupils cannot reach that --web address. Give one such as --web 0.0.0.0:4081".into());
    }
    let code = serve::run_with(&arguments, LevelFilter::WARN, welcome).map_err(point_to_first_start)?;
    say("\nWordhall has stopped.");
    Ok(code)
}

fn is_loopback(listen: &Listen) -> bool {
    match listen {
        Listen::Port(_) => true,
        Listen::Address(address) => address.ip().is_loopback(),
    }
}

/// Says what is happening, opens the teacher's browser, and goes on to tell her of any change of network.
async fn welcome(server: &Server) {
    let urls = server.page_urls();
    // Her own page is on localhost if it can be, since her browser remembers her classes by the page's address.
    let Some(own_url) = urls.all().into_iter().next() else { return };
    let page = teachers_page(&own_url);
    let store = server.store();
    let where_kept = if store.make_lasting().await {
        format!("Your classes and their results are kept in:\n    {}", store.location())
    } else {
        "Nothing can be saved, so your classes will be lost when Wordhall stops.".to_owned()
    };
    let mut reachable = urls.subscribe();
    let way_in = match urls.public_url() {
        Some(_) => way_in(urls.for_links(None).as_slice()),
        None => way_in(&reachable.borrow_and_update()),
    };
    say(&format!(
        "Wordhall is running.\n\n\
        Your browser should open your page. If it does not, go to:\n    {page}\n\
        To go back to a class that you have made before, give that page its key file.\n\n\
        {way_in}\n\n\
        {where_kept}\n\n\
        Leave this window open during the lesson.\n\
        To stop, close this window, or hold Ctrl and press C."
    ));
    // The words above say what to do if no browser opens.
    std::thread::spawn(move || open::that_detached(page));
    if urls.public_url().is_none() {
        tokio::spawn(tell_of_new_networks(reachable));
    }
}

async fn tell_of_new_networks(mut reachable: watch::Receiver<Vec<Arc<str>>>) {
    while reachable.changed().await.is_ok() {
        let urls = reachable.borrow_and_update().clone();
        let mut news = format!("\nThis computer's network has changed.\n{}", way_in(&urls));
        if !urls.is_empty() {
            news += "\nReload your page and the projector's, to renew the QR code.\n\
                Pupils who had joined must scan it again.";
        }
        // On Windows, writing to a console waits for as long as someone has text selected in it.
        let _ = tokio::task::spawn_blocking(move || say(&news)).await;
    }
}

/// How pupils get in, given the page's addresses on the network, the likeliest first.
fn way_in(urls: &[Arc<str>]) -> String {
    let Some((likeliest, others)) = urls.split_first() else {
        return "Pupils cannot reach this computer yet. Connect it to the same network as\n\
            their devices, and their address will appear here."
            .to_owned();
    };
    let mut text =
        format!("Pupils on the same network scan the QR code on your page, or go to:\n    {likeliest}\n");
    if !others.is_empty() {
        text += "This computer is on several networks. If that does not work, they can try:\n";
        text.extend(others.iter().map(|url| format!("    {url}\n")));
    }
    text + "If this computer asks whether to let Wordhall through its firewall, allow it."
}

/// The likeliest reason for a busy port is a second start, by a teacher who has closed her page and wants it back.
fn point_to_first_start(failure: Failure) -> Failure {
    let Some(port) = failure.downcast_ref::<ListenError>().and_then(ListenError::busy_page_port) else {
        return failure;
    };
    let page = teachers_page(&format!("http://localhost:{port}"));
    let _ = open::that_detached(&page);
    format!(
        "port {port} is in use, so Wordhall is probably running already.\n\
        You can close this window. Your page is at:\n    {page}\n\n\
        If that is not Wordhall, another program has the port. Choose a new one, as in:\n    \
        wordhall classroom --web 0.0.0.0:{}\n\
        On a new port, your browser will need your class's key file again.",
        port.saturating_add(1),
    )
    .into()
}

fn teachers_page(url: &str) -> String {
    format!("{url}/#teach")
}

/// Unlike `println!`, this does not panic once the window has closed.
fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}
