package io.dorisgraph.internal.metadata;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.JoinedLabels;
import io.dorisgraph.internal.value.Kind;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.internal.value.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which kinds of value each key holds on each label of a world. It may name more than the rows
 * hold, never less, so a plan that covers these kinds needs no guard against others.
 */
public final class KeySummary {
  public static final KeySummary EMPTY = new KeySummary(ImmutableSet.of(), 0);

  /** Stands for every label, as in the rows of format 1. No label is empty. */
  public static final String ANY_LABEL = "";

  /**
   * Stands for ids and labels, of which only {@link Kind#WIDE_TEXT} is noted, and {@link
   * Kind#MULTI} for a label that joins several. No key is like it.
   */
  private static final String NAMES = "~names";

  /** A key of vertices, or of edges. */
  public record Key(Entity entity, String name) {}

  /** A key that holds a kind of value on a label. */
  public record Use(Entity entity, String label, String key, Kind kind) {
    public Key ofKey() {
      return new Key(entity, key);
    }

    /** Whether it bears on the elements of these labels. */
    public boolean isOn(Predicate<String> labels) {
      return label.equals(ANY_LABEL) || labels.test(label);
    }
  }

  private final ImmutableSet<Use> uses;

  /**
   * How often it has been narrowed. A summary that has grown and narrowed again is not the one that
   * it was.
   */
  private final int narrowings;

  private final Supplier<ImmutableListMultimap<Key, Use>> byKey;
  private final Supplier<Set<String>> joinedLabels = Suppliers.memoize(this::findJoinedLabels);

  private KeySummary(ImmutableSet<Use> uses, int narrowings) {
    this.uses = uses;
    this.narrowings = narrowings;
    this.byKey = Suppliers.memoize(() -> Multimaps.index(uses, Use::ofKey));
  }

  /** Adds what an element holds to a set of uses. */
  public static void note(
      Set<Use> uses, Entity entity, String id, String label, Attributes attributes) {
    if (Texts.isWide(id) || Texts.isWide(label)) {
      uses.add(new Use(entity, ANY_LABEL, NAMES, Kind.WIDE_TEXT));
    }
    if (entity == Entity.VERTEX && label.contains(JoinedLabels.SEPARATOR)) {
      uses.add(new Use(entity, label, NAMES, Kind.MULTI));
    }
    attributes
        .asMap()
        .forEach(
            (key, properties) -> {
              if (properties.size() > 1) {
                uses.add(new Use(entity, label, key, Kind.MULTI));
              }
              for (StoredProperty property : properties) {
                uses.add(new Use(entity, label, key, Values.kindOf(property.value())));
                if (property.value() instanceof String text && Texts.isWide(text)) {
                  uses.add(new Use(entity, label, key, Kind.WIDE_TEXT));
                }
              }
            });
  }

  public static Set<Use> usesIn(Iterable<Change> changes) {
    Set<Use> uses = new LinkedHashSet<>();
    for (Change change : changes) {
      ElementRow row = change.after();
      if (row != null) {
        note(uses, row.entity(), row.id(), row.label(), row.attributes());
      }
    }
    return uses;
  }

  public ImmutableSet<Use> uses() {
    return uses;
  }

  public List<Use> uses(Key key) {
    return byKey.get().get(key);
  }

  /** On any label. */
  public Set<Kind> kinds(Entity entity, String key) {
    return kinds(entity, any -> true, key);
  }

  public Set<Kind> kinds(Entity entity, Predicate<String> labels, String key) {
    return uses(new Key(entity, key)).stream()
        .filter(use -> use.isOn(labels))
        .map(Use::kind)
        .collect(Sets.toImmutableEnumSet());
  }

  /** On any label. */
  public List<String> keys(Entity entity) {
    return keys(entity, any -> true);
  }

  public List<String> keys(Entity entity, Predicate<String> labels) {
    return uses.stream()
        .filter(use -> use.entity() == entity && use.isOn(labels) && !use.key().equals(NAMES))
        .map(Use::key)
        .distinct()
        .toList();
  }

  /** Whether a key has values of several kinds, or several values, on whichever labels. */
  public boolean isMixed(Key key) {
    return uses(key).stream()
            .map(Use::kind)
            .filter(kind -> kind != Kind.WIDE_TEXT)
            .distinct()
            .count()
        > 1;
  }

  /** Whether an id or a label may be {@link Texts#isWide wide}. */
  public boolean hasWideNames(Entity entity) {
    return kinds(entity, NAMES).contains(Kind.WIDE_TEXT);
  }

  /**
   * The labels of vertices, such as {@code a::b}, that are several in Cypher. Those that only
   * format 1 has written may be missing.
   */
  public Set<String> joinedLabels() {
    return joinedLabels.get();
  }

  private Set<String> findJoinedLabels() {
    return uses.stream()
        .filter(use -> use.entity() == Entity.VERTEX)
        .map(Use::label)
        .filter(label -> label.contains(JoinedLabels.SEPARATOR))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Whether it lists each label on which a vertex holds the key, which rows of format 1 do not. */
  public boolean knowsLabelsOf(String key) {
    return uses(new Key(Entity.VERTEX, key)).stream()
        .noneMatch(use -> use.label().equals(ANY_LABEL));
  }

  public KeySummary plus(Set<Use> more) {
    return uses.containsAll(more)
        ? this
        : new KeySummary(Sets.union(uses, more).immutableCopy(), narrowings);
  }

  public KeySummary minus(Set<Use> gone) {
    return gone.isEmpty()
        ? this
        : new KeySummary(Sets.difference(uses, gone).immutableCopy(), narrowings + 1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeySummary summary
        && narrowings == summary.narrowings
        && uses.equals(summary.uses);
  }

  @Override
  public int hashCode() {
    return uses.hashCode();
  }

  @Override
  public String toString() {
    return uses.toString();
  }
}
