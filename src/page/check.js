// Tells a browser that is too old for the page so. This file alone is ES5, and no module, so that any browser runs it.

(function () {
	var NEEDS = 'Wordhall needs Safari 15, Firefox 115, Chrome 100 or later. ';
	var OLDEST = [
		{ pattern: /Chrome\/(\d+)/, version: 100 },
		{ pattern: /Firefox\/(\d+)/, version: 115 },
		{ pattern: /Version\/(\d+)[\d.]* Safari/, version: 15 },
		// Every browser on iOS is Safari inside, at the system's version.
		{ pattern: /(?:iPhone|CPU) OS (\d+)/, version: 15 },
	];

	var isTooOld = !('noModule' in document.createElement('script')) || OLDEST.some(function (oldest) {
		var found = oldest.pattern.exec(navigator.userAgent);
		return found !== null && Number(found[1]) < oldest.version;
	});

	/** @param {string} problem */
	function tell(problem) {
		var notice = document.getElementById('unsupported');
		if (!notice || !notice.hasAttribute('hidden')) return;
		notice.insertBefore(document.createTextNode(problem + NEEDS), notice.firstChild);
		notice.removeAttribute('hidden');
	}

	// An old browser that can run the page may go on, under the notice.
	if (isTooOld) tell('This browser is too old. ');

	// A module that cannot be fetched or parsed is an error. An empty page at `load` is no sign of one, since Safari
	// may still be fetching them then.
	window.addEventListener('error', function (event) {
		var isOfScript = event.target === window || event.target instanceof HTMLScriptElement;
		if (isOfScript && !document.querySelector('#app > *')) tell('The page could not start. Try loading it again. ');
	}, true);
})();
