#!/usr/bin/env node
// The entry point of the installed package, which includes the built game.
import { runCommandLine } from './program.ts';

await runCommandLine();
