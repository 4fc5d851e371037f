package io.dorisgraph.internal.plan;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Kind;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The longest run of a plan's nodes that is a {@link PathPattern}.
 *
 * @param hopEnds the index of the node after each hop
 * @param end the index of the first node that is no part of it
 * @param unnamedHops how many hops can be taken without passing a vertex that gets a name
 */
public record HopChain(PathPattern pattern, List<Integer> hopEnds, int end, int unnamedHops) {
  /** The kinds of operand that a view's path can spell, beside texts, finite floats and enums. */
  private static final ImmutableSet<Kind> OPERANDS =
      Sets.immutableEnumSet(
          Kind.NULL,
          Kind.BOOLEAN,
          Kind.INTEGER,
          Kind.LONG,
          Kind.DOUBLE,
          Kind.SPECIAL_DOUBLE,
          Kind.UNIQUE_ID,
          Kind.DATE_TIME,
          Kind.DISTANT_DATE_TIME);

  /** Reads on from an index. The filters just before it are those of the first vertex too. */
  public static HopChain at(List<Node> nodes, int start, Arguments arguments) {
    int index = start;
    while (index > 0 && staysAtElement(nodes.get(index - 1), arguments)) {
      index--;
    }
    List<Set<Condition>> filters = new ArrayList<>(List.of(new HashSet<>()));
    List<Node.Expand> hops = new ArrayList<>();
    List<Integer> hopEnds = new ArrayList<>();
    int unnamedHops = Integer.MAX_VALUE;
    for (; index < nodes.size(); index++) {
      Node node = nodes.get(index);
      if (node instanceof Node.Expand hop
          && hop.target() == Entity.VERTEX
          && hop.edgeFilters().stream().allMatch(each -> isPlain(each, arguments))) {
        hops.add(detached(hop, arguments));
        hopEnds.add(index + 1);
        filters.add(new HashSet<>());
      } else if (!staysAtElement(node, arguments)) {
        break;
      } else if (node instanceof Node.Filter filter) {
        filters.get(hops.size()).add(detached(filter.condition(), arguments));
      } else if (!hops.isEmpty()) {
        unnamedHops = Math.min(unnamedHops, hops.size());
      }
    }
    return new HopChain(
        new PathPattern(filters, hops), hopEnds, index, Math.min(unnamedHops, hops.size()));
  }

  /** The patterns of two hops or more, anywhere in a query, that a view could serve. */
  public static Set<PathPattern> patternsIn(GraphQuery query) {
    Set<PathPattern> patterns = new HashSet<>();
    for (Plan plan : Trees.find(query.plan(), Plan.class).toList()) {
      List<Node> nodes = plan.nodes();
      for (int index = 0; index < nodes.size() - 1; ) {
        HopChain chain =
            nodes.get(index) instanceof Node.Expand ? at(nodes, index, query.arguments()) : null;
        int hops = chain == null ? 0 : chain.unnamedHops;
        if (chain != null && hops > 1) {
          patterns.add(chain.pattern.interior(hops));
        }
        index = chain == null || hops == 0 ? index + 1 : chain.hopEnds.get(hops - 1);
      }
    }
    return patterns;
  }

  /** Whether a node only names an element, or has a filter that a pattern can have. */
  public static boolean staysAtElement(Node node, Arguments arguments) {
    return node instanceof Node.Bind
        || (node instanceof Node.Filter filter && isPlain(filter.condition(), arguments));
  }

  /** Whether it reads only the id, the label or a property of an element. */
  private static boolean isPlain(Condition condition, Arguments arguments) {
    if (!(condition instanceof Condition.Test test)) {
      return condition instanceof Condition.HasKey has && Texts.isWellFormed(has.key());
    }
    boolean ofElement =
        test.subject() instanceof Expression.Token token
            ? token.name() == Expression.Token.Name.ID
                || token.name() == Expression.Token.Name.LABEL
            : test.subject() instanceof Expression.Property property
                && Texts.isWellFormed(property.key())
                && !property.key().startsWith("~");
    return ofElement
        && Trees.find(test.predicate(), ValuePredicate.Comparison.class)
            .allMatch(
                comparison ->
                    isPlain(comparison.operator(), arguments.valueOf(comparison.operand())));
  }

  private static boolean isPlain(ValuePredicate.Operator operator, @Nullable Object operand) {
    return switch (operator) {
      case TYPE_OF -> false;
      case WITHIN, WITHOUT ->
          operand instanceof Collection<?> members && members.stream().allMatch(HopChain::isPlain);
      default -> isPlain(operand);
    };
  }

  private static boolean isPlain(@Nullable Object value) {
    if (value instanceof Float number) {
      return Float.isFinite(number);
    }
    return value instanceof String text
        ? Texts.isWellFormed(text)
        : value instanceof Enum || Kind.of(value).filter(OPERANDS::contains).isPresent();
  }

  /**
   * With its values as constants. A pattern outlives the caller's collections, so they are copied.
   */
  private static <E extends PlanElement> E detached(E element, Arguments arguments) {
    return Trees.transform(
        arguments.bind(element),
        each ->
            each instanceof Expression.Constant constant
                    && constant.value() instanceof Collection<?> members
                ? new Expression.Constant(new ArrayList<>(members))
                : each);
  }
}
