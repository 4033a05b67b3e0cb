//! The store on real databases. The tests on PostgreSQL are ignored unless asked for:
//!
//! ```sh
//! .ci/with-postgres cargo test --lib store:: -- --ignored
//! ```

/// Makes two tests of each `async fn(TestDatabase)`: one on an SQLite file, and one on PostgreSQL.
macro_rules! on_both_engines {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use crate::store::tests::support::TestDatabase;

            #[tokio::test]
            async fn sqlite() {
                super::$test(TestDatabase::sqlite()).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn postgres() {
                super::$test(TestDatabase::postgres().await).await;
            }
        }
    )+};
}

mod classes;
mod failures;
mod handovers;
mod leases;
mod opening;
mod players;
mod postgres;
mod relay;
mod released;
mod results;
mod support;
