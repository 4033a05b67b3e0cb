//! The server over real sockets: in this process on a stopped clock, and as a process of its own.

#[expect(dead_code, reason = "its main is not called here")]
#[path = "../../examples/bot.rs"]
mod bot;
mod browser;
mod classes;
#[cfg(target_os = "linux")]
mod cluster;
mod daily;
#[cfg(target_os = "linux")]
mod faults;
mod floods;
mod harness;
mod http;
#[cfg(target_os = "linux")]
mod instances;
#[cfg(unix)]
mod keeping;
mod keys;
mod limits;
#[cfg(unix)]
mod logging;
mod matches;
mod page;
mod playing;
#[cfg(unix)]
mod process;
mod progress;
mod projector;
mod proxy;
#[cfg(unix)]
mod real_programs;
#[cfg(target_os = "linux")]
mod released;
#[cfg(unix)]
mod reloading;
#[cfg(target_os = "linux")]
mod restarting;
mod rooms;
#[cfg(unix)]
mod running;
mod script;
mod spelling_test;
mod uploads;
mod view;
mod websocket;
mod wheel;
mod workbooks;
