#!/usr/bin/env node
import { startThreadEarly } from '../engine/threads/new-thread.js';

// Nothing else is loaded yet, so a worker and main load the program side by side.
if (process.argv[2] === 'run') startThreadEarly();
await import('./program.js');
