import type { Mission } from '../../content/level/load-level.ts';
import type { LevelOrigin } from '../../tools/editor/host.ts';
import { bundleId } from '../saves/level-id.ts';
import { saveOrigin } from './in-memory-origin.ts';

/** Remembers where each level that the page has run came from, so that the editor opens the files of the running one. */
export class Origins {
  private readonly byMission = new WeakMap<Mission, LevelOrigin>();
  /** A loaded save builds a new `Mission`, which is recognised by its files. */
  private readonly byVersion = new Map<string, LevelOrigin>();

  constructor(
    readonly served: LevelOrigin,
    private readonly servedLevelId: string,
  ) {}

  add(mission: Mission, origin: LevelOrigin): void {
    this.byMission.set(mission, origin);
    this.byVersion.set(bundleId(mission.bundle), origin);
  }

  /** Whether the level came out of a saved game, and not from the files of its origin. */
  isFromSave(mission: Mission): boolean {
    return !this.byMission.has(mission);
  }

  of(mission: Mission, levelId: string): LevelOrigin {
    // An author who loads an old save of the served level wants its files, and not a copy of the old version.
    const known =
      this.byMission.get(mission) ??
      (levelId === this.servedLevelId ? this.served : this.byVersion.get(bundleId(mission.bundle)));
    if (known) return known;
    const origin = saveOrigin(mission, this.served.files.stock);
    this.add(mission, origin);
    return origin;
  }
}
