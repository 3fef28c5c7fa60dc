// What `import … from 'lampblack'` gives. Every export is a promise to modders, and is listed in docs/modding/plugins.md.
import { defineProperty as defineEngineProperty } from '../ecs/index.ts';
import { positionOf as enginePositionOf } from '../space/placement.ts';
import type { PluginFunctions } from './types.ts';

const { defineProperty, defineEffect, definePropagator, positionOf }: PluginFunctions = {
  defineProperty: defineEngineProperty,
  // Like the engine's own, these two only tie the types of `args` to what `build` receives.
  defineEffect: (effect) => effect,
  definePropagator: (propagator) => propagator,
  // A `PluginWorld` is always the engine's World at run time.
  positionOf: enginePositionOf as unknown as PluginFunctions['positionOf'],
};

export { defineEffect, definePropagator, defineProperty, positionOf };
export { field, type Entity } from '../ecs/index.ts';
export * as arg from './args.ts';
export type { PluginWords as Words } from './types.ts';
