import { NOBODY, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { appearanceOf } from '../../rules/appearance/appearance.ts';
import { LABEL_MARK, hasState } from '../../rules/appearance/states.ts';
import { levelKey } from '../../rules/names.ts';
import { slotOf, type Posture, type Rig } from './rig.ts';

function namesState(world: ReadonlyWorld, name: string): boolean {
  return name.startsWith(LABEL_MARK) || world.type(name) !== NOBODY || world.type(levelKey(name)) !== NOBODY;
}

/** The joints that an entity's states show or hide. An overlay overrules a joint's name, and both overrule animations. */
export class ShownParts {
  /** For each joint: 1 shows it, -1 hides it, and 0 leaves it to the animations. */
  private readonly verdicts: Int8Array;
  private readonly named: readonly boolean[];

  constructor(
    private readonly game: ReadonlyGame,
    private readonly entity: Entity,
    private readonly rig: Rig,
  ) {
    this.verdicts = new Int8Array(rig.joints.length);
    this.named = rig.joints.map(({ name }) => name !== '' && namesState(game.world, name));
  }

  /** @returns Whether anything changed. */
  read(): boolean {
    const { game, entity, verdicts } = this;
    const { parts } = appearanceOf(game, entity);
    let changed = false;
    this.rig.joints.forEach(({ name }, joint) => {
      const shown = parts.get(name) ?? (this.named[joint] ? hasState(game.world, entity, name) : undefined);
      const verdict = shown === undefined ? 0 : shown ? 1 : -1;
      changed ||= verdict !== verdicts[joint];
      verdicts[joint] = verdict;
    });
    return changed;
  }

  apply(posture: Posture): void {
    this.verdicts.forEach((verdict, joint) => {
      if (verdict !== 0) posture[slotOf(joint, 'show')] = verdict;
    });
  }
}
