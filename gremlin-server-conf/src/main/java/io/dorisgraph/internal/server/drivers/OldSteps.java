package io.dorisgraph.internal.server.drivers;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode.Instruction;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal.Symbols;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * Puts the steps that TinkerPop 3.8 has removed in its own terms.
 *
 * <pre>
 * none(), with which iterate() ends        ->  discard()
 * store('x').by(a), aggregate(local, 'x')  ->  local(aggregate('x').by(a))
 * aggregate(global, 'x')                   ->  aggregate('x')
 * has('age', is(gt(30)))                   ->  filter(values('age').is(gt(30)))
 * </pre>
 */
public final class OldSteps {
  private OldSteps() {}

  public static Bytecode upgrade(Bytecode old) {
    Bytecode upgraded = new Bytecode();
    old.getSourceInstructions()
        .forEach(source -> upgraded.addSource(source.getOperator(), arguments(source)));
    Queue<Instruction> steps = new ArrayDeque<>(old.getStepInstructions());
    while (!steps.isEmpty()) {
      add(steps.remove(), steps, upgraded);
    }
    return upgraded;
  }

  private static void add(Instruction step, Queue<Instruction> rest, Bytecode upgraded) {
    String name = step.getOperator();
    @Nullable Object[] given = arguments(step);
    boolean scoped = name.equals(Symbols.aggregate) && given.length == 2;
    if (name.equals("none") && given.length == 0) {
      upgraded.addStep(Traversal.Symbols.discard);
    } else if ((name.equals("store") && given.length == 1) || (scoped && given[0] == Scope.local)) {
      addLazyAggregate(given[given.length - 1], rest, upgraded);
    } else if (scoped && given[0] == Scope.global) {
      upgraded.addStep(name, given[1]);
    } else if (name.equals(Symbols.has) && given.length == 2 && given[1] instanceof Bytecode test) {
      upgraded.addStep(Symbols.filter, onValue(given[0], test));
    } else {
      upgraded.addStep(name, given);
    }
  }

  /** Its {@code by()} moves in with it, and its labels stay outside. */
  private static void addLazyAggregate(
      @Nullable Object key, Queue<Instruction> rest, Bytecode upgraded) {
    Bytecode child = new Bytecode();
    child.addStep(Symbols.aggregate, key);
    List<Instruction> labels = new ArrayList<>();
    while (!rest.isEmpty()
        && List.of(Symbols.by, Symbols.as).contains(rest.element().getOperator())) {
      Instruction modulator = rest.remove();
      if (modulator.getOperator().equals(Symbols.by)) {
        child.addStep(Symbols.by, arguments(modulator));
      } else {
        labels.add(modulator);
      }
    }
    upgraded.addStep(Symbols.local, child);
    upgraded.getStepInstructions().addAll(labels);
  }

  private static Bytecode onValue(@Nullable Object key, Bytecode test) {
    Bytecode child = new Bytecode();
    if (key instanceof T token) {
      child.addStep(token.name());
    } else {
      child.addStep(Symbols.values, key);
    }
    child.getStepInstructions().addAll(test.getStepInstructions());
    return child;
  }

  private static @Nullable Object[] arguments(Instruction instruction) {
    return Arrays.stream(instruction.getArguments()).map(OldSteps::argument).toArray();
  }

  private static @Nullable Object argument(@Nullable Object argument) {
    if (argument instanceof Bytecode child) {
      return upgrade(child);
    } else if (argument instanceof TraversalStrategyProxy<?> strategy) {
      Configuration given = strategy.getConfiguration();
      Map<String, @Nullable Object> settings = new LinkedHashMap<>();
      given.getKeys().forEachRemaining(key -> settings.put(key, argument(given.getProperty(key))));
      return new TraversalStrategyProxy<>(
          strategy.getStrategyClass(), new MapConfiguration(settings));
    }
    return argument;
  }
}
