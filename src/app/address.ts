const FIRST_LEVEL = 'chandlery';
const WORKSHOP = 'workshop';

/** What the page's address asks for. */
export interface Address {
  readonly file: string;
  /** It named the level, and so passes the title by. */
  readonly direct: boolean;
  /** In development only: nothing ticks or draws by itself, for a script that takes screenshots. */
  readonly still: boolean;
}

export function readAddress(): Address {
  const query = new URLSearchParams(location.search);
  const level = query.get('level');
  return {
    file: `levels/${level || FIRST_LEVEL}.json`,
    direct: !!level,
    still: import.meta.env.DEV && query.has('still'),
  };
}

export function leaveForTitle(): void {
  location.assign(location.pathname);
}

export function leaveForWorkshop(): void {
  location.assign(`?level=${WORKSHOP}`);
}
