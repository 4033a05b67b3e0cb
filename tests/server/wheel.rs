//! The wheel among friends, over real sockets. Its one puzzle is the server's one word.

use insta::assert_snapshot;

use crate::harness::Hall;
use crate::script::transcript;

#[tokio::test(start_paused = true)]
async fn friends_and_a_house_player_share_one_board() {
    let script = "Ann host Ann|Ann game wheel|Ann start|Bob join CODE Bob|Ann bot easy|Ann match 2|Bob spin|Ann spin|\
                  Ann t|Ann /find|Ann /hint|Cy join CODE Cy|Ann buy e|20 seconds|Bob solve otter|3 seconds|3 seconds|\
                  Ann /who|Ann /stop|5 seconds|Bob solve sea otter";
    let hall = Hall::with_words("sea otter", |config| config.seed = Some(1));
    assert_snapshot!(transcript(&hall, script).await);
}
