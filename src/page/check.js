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

	// By now the modules have run, if they ever will. An old browser that runs them may go on, under the notice.
	window.addEventListener('load', function () {
		var hasStarted = document.querySelector('#app > *') !== null;
		var notice = document.getElementById('unsupported');
		if (!notice || (hasStarted && !isTooOld)) return;
		var problem = isTooOld ? 'This browser is too old. ' : 'The page could not start. Try loading it again. ';
		notice.insertBefore(document.createTextNode(problem + NEEDS), notice.firstChild);
		notice.removeAttribute('hidden');
	});
})();
