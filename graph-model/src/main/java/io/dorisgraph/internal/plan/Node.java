package io.dorisgraph.internal.plan;

import com.google.common.collect.Sets;
import io.dorisgraph.internal.row.Entity;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An operator of a graph plan, which turns a bag of rows into another. A row has a <em>current
 * object</em>, named variables, the path of its earlier objects, and perhaps a sack.
 */
public sealed interface Node extends PlanElement {
  /** Whether what it does with a row depends on the other rows. */
  default boolean isBarrier() {
    return this instanceof Barrier;
  }

  /** The plans within it that take many of its rows at once. Any others run once for each row. */
  default List<Plan> branches() {
    return List.of();
  }

  /** A node that looks at all its rows together. */
  sealed interface Barrier extends Node {}

  /** A node that makes one new row, with no variables and no path, of all its rows. */
  sealed interface Reduction extends Barrier {}

  // Sources

  /**
   * Pairs each row with each vertex, or with each edge.
   *
   * @param ids a list of the only ids that are wanted, in the order of the results; or null for all
   * @param isStart whether it must be the first node to make rows
   */
  record Scan(Entity entity, @Nullable Expression ids, boolean isStart) implements Node {}

  /** Starts at vertices that the caller has already, given as a list of their ids. */
  record Input(Expression ids) implements Node {}

  /** Puts a new row for each object in front of those that arrive. */
  record Values(List<Expression.Constant> objects) implements Node {}

  // Nodes that move a row to any number of objects

  /**
   * Moves from a vertex to its edges, or over them to its neighbours.
   *
   * @param labels those of the edges, or none for any label
   * @param edgeFilters conditions with the edge as their current object
   */
  record Expand(Direction direction, Set<String> labels, Set<Condition> edgeFilters, Entity target)
      implements Node {}

  /**
   * Moves over all the hops of a path view at once, along its path or against it.
   *
   * @param path if the view lacks some changes, its hops and filters in this direction, for the
   *     vertices that those changes bear on
   */
  record ExpandView(String view, boolean forwards, @Nullable Plan path) implements Node {}

  /** Moves from an edge to one of its vertices, or to each. */
  record Endpoint(Side side) implements Node {
    /** Which vertex of the edge. */
    public enum Side {
      SOURCE,
      TARGET,
      BOTH,
      /** The one that the row did not come from. */
      OTHER
    }
  }

  /** Moves from an element to each of its properties under the keys, or to their values. */
  record Properties(List<String> keys, boolean allKeys, boolean valuesOnly) implements Node {}

  /** Moves to each member of a collection or entry of a map. Any other object stays. */
  record Unwind() implements Node {}

  // Nodes that work on one row

  /** Keeps the rows for which the condition holds. */
  record Filter(Condition condition) implements Node {}

  /**
   * Drops as many as it can of the rows that these filters would drop. The front end applies the
   * filters again.
   */
  record Prefilter(Plan filters) implements Node {}

  /** Moves to the value of the expression, and drops the rows where it has none. */
  record Project(Expression value) implements Node {}

  /** Gives the current object a name, as a variable and on the path. */
  record Bind(String variable) implements Node {
    @Override
    public Set<String> variables() {
      return Set.of(variable);
    }
  }

  /** Sets a variable that does not show on the path. */
  record Let(String variable, Expression.Variable value) implements Node {
    @Override
    public Set<String> variables() {
      return Set.of(variable);
    }
  }

  /** Combines the sack with a value. */
  record UpdateSack(Operation operation, Expression operand) implements Node {
    /** What is done to the sack. */
    public enum Operation {
      ASSIGN,
      ADD,
      SUBTRACT,
      MULTIPLY,
      DIVIDE,
      MIN,
      MAX
    }
  }

  // Joins, whose plans run for each row on its own

  /** Keeps the rows for which the plan has a result. */
  record SemiJoin(Plan plan) implements Node {}

  /** Keeps the rows for which the plan has no result. */
  record AntiJoin(Plan plan) implements Node {}

  /** Replaces each row by the plan's rows. */
  record LateralJoin(Plan plan) implements Node {}

  /** Replaces each row by the plan's rows, or keeps it if there are none. */
  record OptionalJoin(Plan plan) implements Node {}

  /**
   * Runs the plan for what it accumulates, and keeps the row. It runs once for a row, whatever its
   * bulk.
   *
   * @param isReadEarly whether a later node may see a collection before all rows have come here
   * @param isForOneRow whether at most one row comes here
   */
  record SideEffect(Plan plan, boolean isReadEarly, boolean isForOneRow) implements Node {}

  /**
   * Moves to each result of the first plan that has any. Their paths and variables are not kept.
   */
  record Coalesce(List<Plan> plans) implements Node {}

  /**
   * Finds values for the variables with which all patterns hold, and moves to a map of them.
   *
   * @param starts the variables at which patterns begin
   * @param defaultStart the one that stands for the current object if none of those is set
   * @param distinctOn if there are any, only the first row for each of their values is kept
   */
  record Match(
      List<Pattern> patterns,
      Set<String> starts,
      Set<String> ends,
      @Nullable String defaultStart,
      List<String> distinctOn)
      implements Node {
    /**
     * A plan from one variable to another.
     *
     * @param requires the variables that must be set before it runs
     */
    public record Pattern(
        @Nullable String start, Plan plan, @Nullable String end, Set<String> requires)
        implements PlanElement {}

    @Override
    public Set<String> variables() {
      return Sets.union(starts, ends);
    }

    @Override
    public List<Plan> branches() {
      return patterns.stream().map(Pattern::plan).toList();
    }
  }

  // Branches and loops. With branchByBranch, all results of a branch come before any of the next;
  // without it, all results of a row come before any of the next row.

  /**
   * Sends every row through each branch.
   *
   * @param isStart whether the branches make the first rows
   */
  record Union(List<Plan> branches, boolean branchByBranch, boolean isStart) implements Node {}

  /** Sends each row through one of two branches. */
  record IfElse(Condition condition, Plan then, Plan otherwise, boolean branchByBranch)
      implements Node {
    @Override
    public List<Plan> branches() {
      return List.of(then, otherwise);
    }
  }

  /**
   * Sends each row through the cases that fit the selector's value.
   *
   * @param firstOnly whether a case with a test is skipped once an earlier one has fitted
   */
  record Switch(Expression selector, List<Case> cases, boolean firstOnly, boolean branchByBranch)
      implements Node {
    /**
     * One branch.
     *
     * @param test for {@link When#TEST}, a plan that has a result for the values that fit
     */
    public record Case(When when, Plan test, Plan branch) implements PlanElement {}

    /** When a case fits. */
    public enum When {
      TEST,
      ALWAYS,
      /** The selector has no value. */
      NO_VALUE,
      /** No case with a test fits, and none for a missing value. */
      OTHERWISE
    }

    @Override
    public List<Plan> branches() {
      return cases.stream().map(Case::branch).toList();
    }
  }

  /**
   * Sends rows through the body again and again.
   *
   * @param until the rows for which it holds leave the loop
   * @param emit the rows for which it holds are results, and go on as well
   * @param breadthFirst whether all rows finish a round before any begins the next
   * @param demand how many of its results the later nodes take
   */
  record Loop(
      @Nullable String name,
      Plan body,
      @Nullable Check until,
      @Nullable Check emit,
      boolean breadthFirst,
      Demand demand)
      implements Node {
    /** How many results are wanted. */
    public enum Demand {
      UNKNOWN,
      FIRST_FEW,
      ALL
    }

    /** A condition that is tested before each round, or after it. */
    public record Check(Condition condition, boolean before) implements PlanElement {}

    @Override
    public List<Plan> branches() {
      return List.of(body);
    }
  }

  // Barriers

  /** Keeps the first row for each value of the keys. */
  record Distinct(List<Expression> keys) implements Barrier {}

  /** A stable sort. It drops the rows in which a key has no value. */
  record Sort(List<Key> keys) implements Barrier {
    /** One key of the order. */
    public record Key(Expression value, boolean descending) implements PlanElement {}
  }

  /** Keeps the rows from one position up to, but not including, another. */
  record Limit(long start, long end) implements Barrier {
    /** The end of a range that has none. */
    public static final long NO_END = -1;
  }

  /**
   * Keeps so many rows, drawn at random in proportion to their weights. It drops those that have
   * none.
   */
  record Sample(long count, Expression weight) implements Barrier {}

  /** Keeps the last rows. */
  record Tail(long count) implements Barrier {}

  /** Reduces the current objects to one. For no rows, only COUNT and LIST give a result. */
  record Aggregate(Function function) implements Reduction {
    /** How they are reduced. */
    public enum Function {
      COUNT,
      LIST,
      SUM,
      MEAN,
      MIN,
      MAX
    }
  }

  /** Makes a tree of the rows' paths. An object for which the path has no value is left out. */
  record Tree(Expression.Path path) implements Reduction {}

  /** Makes a map from each key to the number of its rows. */
  record GroupCount(Expression key) implements Reduction {}

  /** Makes a map from each key to what the plan makes of its rows. */
  record Group(Expression key, Plan value) implements Reduction {}

  /**
   * Passes the rows on, and adds them to a collection that {@link Expression.Accumulated} reads.
   */
  record Accumulate(String name, Kind kind, Expression key) implements Barrier {
    /** What the collection holds. */
    public enum Kind {
      /** The key of each row. */
      KEYS,
      /** A map from each key to the number of its rows. */
      COUNTS,
      /** A map from each key to its rows. */
      GROUPS,
      /** A tree of the keys, which are paths. */
      TREE
    }
  }

  /** Drops all rows, and then gives the one collection, or a map of several by their names. */
  record Cap(List<Expression.Entry> collections) implements Barrier {}

  /**
   * Something in the query that no node can express. The front end has to run it by itself.
   *
   * @param name what the front end calls it
   */
  record Opaque(String name, String reason) implements Node {}
}
