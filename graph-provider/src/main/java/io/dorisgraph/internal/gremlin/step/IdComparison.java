package io.dorisgraph.internal.gremlin.step;

import io.dorisgraph.internal.value.Ids;
import java.io.Serializable;
import java.util.Collection;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.jspecify.annotations.Nullable;

/**
 * A test of {@code where()} between an id and a value that is known only when it runs. A number or
 * a UUID on either side counts as its string.
 */
public record IdComparison(PBiPredicate<Object, Object> test)
    implements PBiPredicate<Object, Object>, Serializable {
  /**
   * The operand of a test with strings for its numbers and UUIDs. For within() and without() it is
   * a collection.
   */
  public static @Nullable Object asIds(Object test, @Nullable Object operand) {
    if (!(test instanceof Contains && operand instanceof Collection<?> ids)) {
      return Ids.asText(operand);
    }
    // A BulkSet would be spelled out, and would lose its quick look-up.
    Collection<?> distinct = ids instanceof BulkSet<?> counted ? counted.asBulk().keySet() : ids;
    return distinct.stream().allMatch(id -> Objects.equals(Ids.asText(id), id))
        ? ids
        : distinct.stream().map(Ids::asText).toList();
  }

  @Override
  public boolean test(Object subject, Object operand) {
    return test.test(Ids.asText(subject), asIds(test, operand));
  }

  @Override
  public String getPredicateName() {
    return test.getPredicateName();
  }

  @Override
  public String toString() {
    return test.toString();
  }
}
