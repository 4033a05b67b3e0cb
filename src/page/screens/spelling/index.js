// A pupil's part in spelling by ear. Only someone in a class fetches it.

import { isSeekingVoices } from '../../core/speech.js';

export { prepareToSpeak } from '../../core/speech.js';
export { byEar } from './hearing.js';
export { corrections, followTest, testPaper } from './paper.js';

// The voices are then known by the time that a practice begins.
isSeekingVoices();
