package io.dorisgraph.internal.lowering.builder;

import com.google.common.collect.ListMultimap;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Constants;
import io.dorisgraph.internal.sql.plan.Relation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows a barrier sees together: those of one input of a subplan, or of one group.
 *
 * @param keys the columns that tell such sets of rows apart
 * @param starts a row for each set, from which an aggregation starts again. It is null in a
 *     subplan, which goes back to its parent's rows instead.
 * @param domain the distinct inputs that a detached subplan began with
 * @param isWhole whether TinkerPop too would give a barrier all those rows at once
 * @param isBranch whether they are those of a branch, and not all of their plan's
 * @param memory in the body of a loop, the rows that its nodes have seen in earlier rounds
 */
record Scope(
    List<Column> keys,
    @Nullable Relation starts,
    Relation domain,
    boolean isWhole,
    boolean isBranch,
    @Nullable ListMultimap<Object, Relation> memory) {
  static final Scope SUBPLAN = new Scope(List.of(), null, Constants.UNIT, true, false, null);

  static Scope ofStatement(boolean isWhole) {
    return new Scope(List.of(), Constants.UNIT, Constants.UNIT, isWhole, false, null);
  }

  Scope forBranch() {
    return new Scope(keys, starts, Constants.UNIT, isWhole && memory == null, true, null);
  }

  Scope over(List<Column> otherKeys, @Nullable Relation otherStarts, Relation otherDomain) {
    return new Scope(otherKeys, otherStarts, otherDomain, isWhole, isBranch, memory);
  }

  Scope seeing(boolean whole, @Nullable ListMultimap<Object, Relation> otherMemory) {
    return new Scope(keys, starts, domain, whole, isBranch, otherMemory);
  }
}
