import type { Propagation } from '../rules/react/rule.ts';
import type { Context } from '../rules/stage.ts';
import type { PluginContext, PluginPropagation } from './types.ts';

type Assignable<From extends To, To> = [From, To];

/** Fails to compile if the engine stops providing what the published types promise, or accepting what they allow. */
export type PluginContract = [Assignable<Context, PluginContext>, Assignable<PluginPropagation, Propagation>];
