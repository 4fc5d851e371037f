package io.dorisgraph.internal.cypher.planner;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.cypher.function.CypherFunction;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.function.Functions;
import io.dorisgraph.internal.cypher.logical.Block;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.runtime.Evaluator;
import io.dorisgraph.internal.cypher.runtime.Iterations;
import io.dorisgraph.internal.cypher.runtime.Membership;
import io.dorisgraph.internal.cypher.runtime.Operator;
import io.dorisgraph.internal.cypher.runtime.Page;
import io.dorisgraph.internal.cypher.syntax.LabelTest;
import io.dorisgraph.internal.cypher.value.Comparisons;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import io.dorisgraph.internal.cypher.value.Labels;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Compiles terms.
 *
 * @param writes whether the query does, which a LIMIT must not prevent
 * @param onPattern is told of each pattern that is compiled
 */
record Evaluators(boolean writes, Consumer<MatchCompiler> onPattern) {
  private static final int MAX_LABELS = 1_000;
  private static final ImmutableMap<String, IntPredicate> SIZES =
      ImmutableMap.of(
          "<",
          size -> size < 0,
          "<=",
          size -> size <= 0,
          ">",
          size -> size > 0,
          ">=",
          size -> size >= 0);

  List<Evaluator> of(List<? extends Term> terms) {
    return terms.stream().map(this::of).toList();
  }

  Page of(Op.Page page) {
    return new Page(of(page.skip()), page.limit() == null ? null : of(page.limit()), page.at());
  }

  Evaluator of(Term term) {
    if (term instanceof Term.Constant constant) {
      Object value = constant.value();
      return run -> value;
    } else if (term instanceof Term.Parameter parameter) {
      return run -> run.parameters.get(parameter.name());
    } else if (term instanceof Slot slot) {
      int index = slot.index();
      return run -> run.row[index];
    } else if (term instanceof Term.Property property) {
      return property(of(property.subject()), property.key(), property.at());
    } else if (term instanceof Term.Call call) {
      return call(call, of(call.parts()));
    } else if (term instanceof Term.MapOf map) {
      return map(map.keys(), of(map.parts()));
    } else if (term instanceof Term.HasLabels test) {
      return placed(labels(of(test.subject()), test.labels()), test.at());
    } else if (term instanceof Term.Iteration each) {
      return placed(
          Iterations.of(
              each.form(),
              each.member().index(),
              of(each.list()),
              of(each.where()),
              of(each.value())),
          each.at());
    } else if (term instanceof Term.Reduce reduce) {
      return placed(
          Iterations.reduce(
              reduce.total().index(),
              of(reduce.initial()),
              reduce.member().index(),
              of(reduce.list()),
              of(reduce.step())),
          reduce.at());
    } else if (term instanceof Term.Let let) {
      Evaluator value = of(let.value());
      Evaluator body = of(let.body());
      return run -> {
        run.row[let.slot().index()] = value.of(run);
        return body.of(run);
      };
    }
    return subquery((Term.Subquery) term);
  }

  private static Evaluator placed(Evaluator evaluator, Position at) {
    return run -> {
      try {
        return evaluator.of(run);
      } catch (CypherException e) {
        throw e.at(at);
      }
    };
  }

  private static Evaluator property(Evaluator subject, String key, Position at) {
    return run -> {
      try {
        return ElementFunctions.property(subject.of(run), key);
      } catch (CypherException e) {
        throw e.at(at);
      }
    };
  }

  private static Evaluator call(Term.Call call, List<Evaluator> arguments) {
    IntPredicate size = SIZES.get(call.name());
    if (size != null || call.name().equals("=") || call.name().equals("<>")) {
      return comparison(arguments.get(0), arguments.get(1), size, call.name().equals("="));
    }
    return switch (call.name()) {
      case "and", "or" -> placed(connective(arguments, call.name().equals("or")), call.at());
      case "in" -> placed(new Membership(arguments.get(0), arguments.get(1)), call.at());
      case "case" -> placed(choice(arguments), call.at());
      case "coalesce" ->
          run -> {
            Object value = null;
            for (int i = 0; value == null && i < arguments.size(); i++) {
              value = arguments.get(i).of(run);
            }
            return value;
          };
      default -> function(Functions.find(call.name()).orElseThrow(), arguments, call.at());
    };
  }

  private static Evaluator function(
      CypherFunction function, List<Evaluator> arguments, Position at) {
    return run -> {
      try {
        return function.apply(Evaluator.all(arguments, run), run.now);
      } catch (CypherException e) {
        throw e.at(at);
      }
    };
  }

  /** Takes a test of their sizes, or else whether they must be equal. */
  private static Evaluator comparison(
      Evaluator one, Evaluator other, @Nullable IntPredicate test, boolean wantsEqual) {
    if (test == null) {
      return run -> {
        Boolean equal = Comparisons.equal(one.of(run), other.of(run));
        return equal == null ? null : equal == wantsEqual;
      };
    }
    return run -> {
      int size = Comparisons.compare(one.of(run), other.of(run));
      return size == Comparisons.UNKNOWN ? null : size != Comparisons.UNORDERED && test.test(size);
    };
  }

  /** Takes the value with which one operand decides. */
  private static Evaluator connective(List<Evaluator> operands, boolean decisive) {
    return run -> {
      Boolean result = !decisive;
      for (int i = 0; i < operands.size(); i++) {
        Boolean truth = Evaluator.truth(operands.get(i).of(run));
        if (truth == null) {
          result = null;
        } else if (truth == decisive) {
          return decisive;
        }
      }
      return result;
    };
  }

  private static Evaluator choice(List<Evaluator> parts) {
    return run -> {
      int next = 0;
      while (next + 1 < parts.size() && !parts.get(next).holds(run)) {
        next += 2;
      }
      return parts.get(Math.min(next + 1, parts.size() - 1)).of(run);
    };
  }

  private static Evaluator map(List<String> keys, List<Evaluator> values) {
    return run -> {
      Map<String, @Nullable Object> map = Maps.newLinkedHashMapWithExpectedSize(keys.size());
      for (int i = 0; i < keys.size(); i++) {
        map.put(keys.get(i), values.get(i).of(run));
      }
      return map;
    };
  }

  private static Evaluator labels(Evaluator subject, LabelTest test) {
    Map<String, Boolean> known = new ConcurrentHashMap<>();
    return run -> {
      Object element = subject.of(run);
      if (element instanceof CypherNode node) {
        Boolean holds = known.get(node.label());
        if (holds == null && known.size() > MAX_LABELS) {
          known.clear();
        }
        return holds != null
            ? holds
            : known.computeIfAbsent(node.label(), label -> test.holds(Labels.split(label)));
      } else if (element != null && !(element instanceof CypherRelationship)) {
        throw CypherException.type("a label belongs to a node or a relationship", element);
      }
      return element == null ? null : test.holds(List.of(((CypherRelationship) element).label()));
    };
  }

  private Evaluator subquery(Term.Subquery subquery) {
    Block block = subquery.block();
    List<Op> ops = new ArrayList<>(block.ops());
    if (subquery.type() == ValueType.BOOLEAN) {
      ops.add(new Op.Page(new Term.Constant(0L), new Term.Constant(1L), new Position(1, 1)));
    }
    Operator rows =
        new BlockCompiler(this, true).compile(new Block(ops, block.columns(), block.outputs()));
    return Iterations.subquery(
        rows,
        subquery.type(),
        block.outputs().isEmpty() ? run -> null : of(block.outputs().get(0)));
  }
}
