import type { Environment, ScriptInstance } from '../environment.js';
import { classNamed } from '../java/classes.js';
import { errorOf, exceptionObject, isCaughtBy } from '../java/exceptions.js';
import { elementAt, invoke, isInstance, propertyOf, setElement, setProperty } from '../java/members.js';
import { closure, display, isTrue, itemsOf, type Value } from '../java/values.js';
import { badArgument, ScriptError } from '../script-error.js';
import { applyBinary, applyUnary, coerce } from './operators.js';
import { Scope } from './scope.js';
import type { Expression, Node, Parameter, Program, Statement } from './syntax.js';

/** How a statement leaves its block early. */
class Jump {
  constructor(
    readonly kind: 'return' | 'break' | 'continue',
    readonly value: Value = null,
  ) {}
}

const PRIMITIVE_NUMBER = /^(int|long|short|float|double)$/;

/** Runs a linked program. Nothing here parses, so no value can ever become code. */
export class Interpreter implements ScriptInstance {
  readonly #globals = new Scope();
  readonly #isGroovy: boolean;
  #line = 1;

  constructor(
    private readonly program: Program,
    private readonly environment: Environment,
  ) {
    this.#isGroovy = program.dialect === 'groovy';
  }

  run(): Value {
    // In Groovy, a variable that is declared at the top is hidden from the functions.
    const scope = this.#isGroovy ? new Scope(this.#globals) : this.#globals;
    return this.#placingErrors(() => this.#body(this.program.body, scope));
  }

  call(name: string, args: Value[]): Value {
    return this.#placingErrors(() => this.#callFunction(name, args, this.#globals));
  }

  #placingErrors(work: () => Value): Value {
    try {
      return work();
    } catch (error) {
      throw ScriptError.from(error).at(this.#line);
    }
  }

  #body(body: readonly Statement[], scope: Scope): Value {
    const result = this.#block(body, scope);
    return result instanceof Jump ? result.value : result;
  }

  /** Gives a `Jump`, or the value of the last statement. */
  #block(body: readonly Statement[], scope: Scope): Value {
    let result: Value = null;
    for (const statement of body) if ((result = this.#execute(statement, scope)) instanceof Jump) break;
    return result;
  }

  #execute(node: Statement, scope: Scope): Value {
    this.#line = node.line;
    switch (node.kind) {
      case 'expression':
        return this.#value(node.value, scope);
      case 'declare':
        return this.#declare(node, scope);
      case 'block':
        return this.#block(node.body, new Scope(scope));
      case 'if': {
        const branch = isTrue(this.#value(node.condition, scope)) ? node.then : node.otherwise;
        return branch ? this.#execute(branch, scope) : null;
      }
      case 'loop':
        return this.#repeat(node.body, this.#rounds(node, new Scope(scope)));
      case 'each':
        return this.#repeat(node.body, this.#roundsOver(node, scope));
      case 'return':
        return new Jump('return', node.value ? this.#value(node.value, scope) : null);
      case 'break':
      case 'continue':
        return new Jump(node.kind);
      case 'throw':
        throw errorOf(this.#value(node.value, scope));
      case 'try':
        return this.#try(node, scope);
    }
  }

  #declare({ type, variables }: Node<'declare', Statement>, scope: Scope): Value {
    let value: Value = null;
    for (const [name, initial] of variables) {
      value = coerce(initial ? this.#value(initial, scope) : PRIMITIVE_NUMBER.test(type) ? 0 : null, type);
      scope.values.set(name, value);
      (scope.types ??= new Map()).set(name, type);
    }
    return value;
  }

  *#rounds({ start, condition, step }: Node<'loop', Statement>, scope: Scope): Generator<Scope> {
    if (start) this.#execute(start, scope);
    while (!condition || isTrue(this.#value(condition, scope))) {
      yield scope;
      if (step) this.#value(step, scope);
    }
  }

  *#roundsOver({ name, items }: Node<'each', Statement>, outer: Scope): Generator<Scope> {
    const scope = new Scope(outer);
    for (const item of itemsOf(this.#value(items, outer))) {
      scope.values.set(name, item);
      yield scope;
    }
  }

  #repeat(body: Statement, rounds: Iterable<Scope>): Value {
    for (const scope of rounds) {
      const result = this.#execute(body, scope);
      if (result instanceof Jump && result.kind !== 'continue') return result.kind === 'return' ? result : null;
    }
    return null;
  }

  #try({ body, catches, last }: Node<'try', Statement>, scope: Scope): Value {
    try {
      return this.#execute(body, scope);
    } catch (thrown) {
      const error = ScriptError.from(thrown).at(this.#line);
      const handler = catches.find(({ types }) => isCaughtBy(error, types));
      if (!handler) throw error;
      const inner = new Scope(scope);
      inner.values.set(handler.name, exceptionObject(error));
      return this.#execute(handler.body, inner);
    } finally {
      if (last) this.#execute(last, scope);
    }
  }

  #value(node: Expression, scope: Scope): Value {
    switch (node.kind) {
      case 'literal':
        return node.value;
      case 'text':
        return node.parts.map((part) => display(this.#value(part, scope))).join('');
      case 'name':
        return this.#variable(node.name, scope, node.line);
      case 'list':
        return this.#values(node.items, scope);
      case 'map':
        return new Map(node.entries.map((entry) => this.#values(entry, scope) as [Value, Value]));
      case 'closure':
        return this.#closure(node, scope);
      case 'property':
      case 'call':
        return this.#member(node, scope);
      case 'index':
        return elementAt(this.#value(node.target, scope), this.#value(node.index, scope));
      case 'new':
        return invoke(classNamed(node.type), 'new', this.#values(node.args, scope));
      case 'cast':
      case 'convert':
        return coerce(this.#value(node.operand, scope), node.type, node.kind === 'convert');
      case 'instanceof':
        return isInstance(this.#value(node.operand, scope), node.type);
      case 'unary':
        return applyUnary(node.operator, this.#value(node.operand, scope));
      case 'binary':
        return this.#binary(node, scope);
      case 'choice':
        return this.#value(isTrue(this.#value(node.condition, scope)) ? node.then : node.otherwise, scope);
      case 'assign':
        return this.#assign(node, scope);
    }
  }

  #values(nodes: readonly Expression[], scope: Scope): Value[] {
    return nodes.map((node) => this.#value(node, scope));
  }

  #variable(name: string, scope: Scope, line: number): Value {
    const holder = scope.holderOf(name);
    const value = holder ? holder.values.get(name) : this.environment.variable(name);
    if (value === undefined)
      throw new ScriptError('groovy.lang.MissingPropertyException', `No such property: ${name}`, line);
    return value;
  }

  #binary({ operator, left, right }: Node<'binary'>, scope: Scope): Value {
    const first = this.#value(left, scope);
    if (operator === '&&') return isTrue(first) && isTrue(this.#value(right, scope));
    if (operator === '||') return isTrue(first) || isTrue(this.#value(right, scope));
    if (operator === '?:') return isTrue(first) ? first : this.#value(right, scope);
    return applyBinary(operator, first, this.#value(right, scope), this.program.dialect);
  }

  #member(node: Node<'call' | 'property'>, scope: Scope): Value {
    const target = node.target && this.#value(node.target, scope);
    if (target === null && node.isSafe) return null;
    const args = node.kind === 'call' ? this.#values(node.args, scope) : undefined;
    this.#line = node.line;
    if (args === undefined) return propertyOf(target, node.name);
    if (node.target === undefined) return this.#callFunction(node.name, args, scope);
    // Groovy lets these two be called on null.
    if (target === null && this.#isGroovy && node.name === 'toString') return 'null';
    if (target === null && this.#isGroovy && node.name === 'equals') return args[0] === null;
    const isPrintedAsInJava = !this.#isGroovy && /^print(ln)?$/.test(node.name);
    return invoke(target, node.name, isPrintedAsInJava ? args.map((arg) => display(arg, false)) : args);
  }

  #callFunction(name: string, args: Value[], scope: Scope): Value {
    const defined = this.program.functions.get(name);
    if (defined) return this.#enter(defined.parameters, defined.body, args, new Scope(this.#globals, !this.#isGroovy));
    const holder = scope.holderOf(name);
    if (holder) return invoke(holder.values.get(name), 'call', args);
    if (name === 'sleep') return invoke(classNamed('Thread'), name, args);
    return invoke(this.environment.console, name === 'print' && !this.#isGroovy ? 'println' : name, args);
  }

  #closure({ parameters, body }: Node<'closure'>, scope: Scope): Value {
    const taken = parameters ?? [{ name: 'it', type: undefined }];
    return closure(taken.length, (...args) => {
      // A list is spread over several parameters, and a single one may be left out.
      const spread = taken.length > 1 && args.length === 1 && Array.isArray(args[0]) ? (args[0] as Value[]) : args;
      return this.#enter(taken, body, taken.length === 1 && args.length === 0 ? [null] : spread, new Scope(scope));
    });
  }

  #enter(parameters: readonly Parameter[], body: readonly Statement[], args: Value[], scope: Scope): Value {
    if (args.length !== parameters.length)
      throw badArgument(`expected ${parameters.length} arguments, but got ${args.length}`);
    parameters.forEach(({ name, type }, index) => scope.values.set(name, coerce(args[index], type)));
    return this.#body(body, scope);
  }

  #assign({ operator, target, value, givesOld }: Node<'assign'>, scope: Scope): Value {
    const [read, write] = this.#place(target, scope);
    const old = operator === '' ? null : read();
    const given = this.#value(value, scope);
    const result = operator === '' ? given : applyBinary(operator, old, given, this.program.dialect);
    write(result);
    return givesOld ? old : result;
  }

  #place(node: Expression, scope: Scope): [read: () => Value, write: (value: Value) => void] {
    if (node.kind === 'index') {
      const [target, index] = this.#values([node.target, node.index], scope);
      return [() => elementAt(target, index), (value) => setElement(target, index, value)];
    }
    if (node.kind === 'property') {
      const target = this.#value(node.target, scope);
      return [() => propertyOf(target, node.name), (value) => setProperty(target, node.name, value)];
    }
    const { name, line } = node as Node<'name'>;
    const holder = scope.holderOf(name) ?? scope.home;
    return [
      () => this.#variable(name, scope, line),
      (value) => holder.values.set(name, coerce(value, holder.types?.get(name))),
    ];
  }
}
