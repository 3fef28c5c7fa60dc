import { NOBODY, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { appearanceOf } from '../../rules/appearance/appearance.ts';
import { LABEL_MARK, hasState } from '../../rules/appearance/states.ts';
import { levelKey } from '../../rules/names.ts';
import { postureIndex, type Posture, type Rig } from './rig.ts';

function isStateName(world: ReadonlyWorld, name: string): boolean {
  return name.startsWith(LABEL_MARK) || world.type(name) !== NOBODY || world.type(levelKey(name)) !== NOBODY;
}

/**
 * Shows or hides joints according to an entity's states. An overlay's `show` and `hide` override a joint that is named
 * after a state, and both override animations.
 */
export class JointVisibility {
  /** For each joint: 1 shows it, -1 hides it, and 0 leaves it to the animations. */
  private readonly overrides: Int8Array;
  private readonly namedForState: readonly boolean[];

  constructor(
    private readonly game: ReadonlyGame,
    private readonly entity: Entity,
    private readonly rig: Rig,
  ) {
    this.overrides = new Int8Array(rig.joints.length);
    this.namedForState = rig.joints.map(({ name }) => name !== '' && isStateName(game.world, name));
  }

  /** @returns Whether the visibility of any joint changed. */
  read(): boolean {
    const { game, entity, overrides } = this;
    const { parts } = appearanceOf(game, entity);
    let changed = false;
    this.rig.joints.forEach(({ name }, joint) => {
      const shown = parts.get(name) ?? (this.namedForState[joint] ? hasState(game.world, entity, name) : undefined);
      const override = shown === undefined ? 0 : shown ? 1 : -1;
      changed ||= override !== overrides[joint];
      overrides[joint] = override;
    });
    return changed;
  }

  apply(posture: Posture): void {
    this.overrides.forEach((override, joint) => {
      if (override !== 0) posture[postureIndex(joint, 'show')] = override;
    });
  }
}
