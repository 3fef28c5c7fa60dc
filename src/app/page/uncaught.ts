/** Matches the script URLs in a stack trace, in any browser's format. */
const SCRIPT_URL = /\b(?:data:text\/javascript|(?:blob:)?[a-z][a-z\d+.-]*:\/\/\S*?(?=(?::\d+){1,2}\)?$))/gm;
const MODULE_PATH = /\.(?:m?js|tsx?)$/;

/** Whose code a stack trace ran through. `unknown` is for a value with no trace, or a trace with no URL. */
export type ErrorSource = 'game' | 'foreign' | 'unknown';

/** @param gameUrl The URL of any of the game's own scripts. Plugins are modules with `data:` URLs, and count as the game. */
export function errorSourceOf(error: unknown, gameUrl: string): ErrorSource {
  const stack = typeof error === 'object' && error !== null && 'stack' in error ? error.stack : undefined;
  const urls = typeof stack === 'string' ? (stack.match(SCRIPT_URL) ?? []) : [];
  const site = gameUrl.split('/', 3).join('/');
  const isOwn = (url: string): boolean =>
    url.startsWith('data:') || url === gameUrl || (url.startsWith(`${site}/`) && MODULE_PATH.test(url.split('?')[0]));
  if (urls.length > 0) return urls.some(isOwn) ? 'game' : 'foreign';
  // A failed `import()` has no trace, but its message ends with the module's URL.
  return error instanceof TypeError && isOwn(error.message.split(' ').at(-1) ?? '') ? 'game' : 'unknown';
}

/**
 * Reports the game's own uncaught errors. Extensions and a host's scripts raise theirs on the same window, and those
 * are left to the browser's console.
 */
export function watchUncaught(fail: (error: unknown) => void): void {
  addEventListener('error', ({ error, filename, lineno }) => {
    // An event with no error is a browser's notice, or comes from another origin's script.
    if (!error) return;
    const source = errorSourceOf(error, import.meta.url);
    const thrower = source === 'unknown' ? errorSourceOf({ stack: `${filename}:${lineno}` }, import.meta.url) : source;
    if (thrower !== 'foreign') fail(error);
  });
  // A rejection has no file name, and one with no trace is most often a browser API's refusal, which stops nothing.
  addEventListener('unhandledrejection', ({ reason }) => {
    if (errorSourceOf(reason, import.meta.url) === 'game') fail(reason);
  });
}
