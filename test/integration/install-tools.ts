// Runs before the tests, since installing would outlast the first one that needs a tool.
import { pythonTool } from './support/python.js';

pythonTool('python');
