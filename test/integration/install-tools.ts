// Runs before the tests, since installing would outlast the first one that needs a tool.
import { downloadKafka } from './support/kafka.js';
import { pythonTool } from './support/python.js';

pythonTool('python');
downloadKafka();
