package io.dorisgraph.internal.sql.rewrite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Counts the readers of each {@link Shared} relation, and orders those relations by dependency. */
final class SharedRelations {
  private final Multiset<Shared> readers = HashMultiset.create();
  private final List<Shared> inputsFirst = new ArrayList<>();

  SharedRelations(Relation root) {
    visit(root);
  }

  /** Each before all those that it reads. */
  List<Shared> readersFirst() {
    return Lists.reverse(inputsFirst);
  }

  /**
   * The plan with other inputs for its shared rows. Those that turn out to have one reader lose
   * their fence, which would keep the other rules and the engine from moving a filter past it.
   */
  static Relation rebuild(Relation root, Map<Shared, Relation> inputs) {
    Relation replaced = substitute(root, inputs::get, shared -> true, new HashMap<>());
    SharedRelations sharing = new SharedRelations(replaced);
    return substitute(
        replaced, Shared::input, shared -> sharing.readers.count(shared) > 1, new HashMap<>());
  }

  private static Relation substitute(
      Relation node,
      Function<Shared, @Nullable Relation> inputs,
      Predicate<Shared> stays,
      Map<Shared, Relation> done) {
    if (!(node instanceof Shared shared)) {
      return node.mapInputs(input -> substitute(input, inputs, stays, done));
    }
    Relation result = done.get(shared);
    if (result == null) {
      Relation input = substitute(requireNonNull(inputs.apply(shared)), inputs, stays, done);
      result = stays.test(shared) ? Shared.of(input) : input;
      done.put(shared, result);
    }
    return result;
  }

  private Relation visit(Relation node) {
    if (!(node instanceof Shared shared)) {
      return node.mapInputs(this::visit);
    } else if (readers.add(shared, 1) == 0) {
      visit(shared.input());
      inputsFirst.add(shared);
    }
    return node;
  }
}
