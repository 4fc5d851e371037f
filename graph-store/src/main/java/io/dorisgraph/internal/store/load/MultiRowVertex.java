package io.dorisgraph.internal.store.load;

import io.dorisgraph.internal.layout.stage.StagedVersions.Version;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.store.load.LoadPolicy.OnDuplicate;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Document;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Rows of a load that have one id and describe one vertex together, by adding to its sets. */
final class MultiRowVertex {
  private final OnDuplicate action;
  private final RowOrigins places;
  private final List<Long> origins = new ArrayList<>();
  private final Map<String, List<StoredProperty>> properties = new LinkedHashMap<>();
  private final Map<String, Set<@Nullable Object>> members = new HashMap<>();
  private long addedCharacters;

  /** The row whose label counts: one that names its own, if there is any. */
  private Version labelled;

  MultiRowVertex(Version first, OnDuplicate action, RowOrigins places) {
    this.labelled = first;
    this.action = action;
    this.places = places;
    origins.add(first.origin());
    first.row().attributes().asMap().forEach(this::replace);
  }

  /** What keeps a row from being one of these, if anything. */
  Optional<String> conflict(Version next) {
    // Within a file, one row may give the label for all. Beside other files, a default counts too.
    boolean sharesLabel =
        places.namesLabel(next.origin()) != places.namesLabel(labelled.origin())
            && places.areInOneFile(next.origin(), labelled.origin());
    if (!sharesLabel && !next.row().label().equals(labelled.row().label())) {
      return Optional.of("another label");
    }
    Set<String> sets = places.setKeys(next.origin()).under(action);
    Attributes given = next.row().attributes();
    return given.asMap().keySet().stream()
        .filter(key -> action == OnDuplicate.FAIL && !sets.contains(key))
        .filter(key -> properties.containsKey(key) && !given.get(key).equals(properties.get(key)))
        .findFirst()
        .map(key -> "another value for " + Texts.quote(key) + ", whose column is not a set");
  }

  void add(Version next) {
    Set<String> sets = places.setKeys(next.origin()).under(action);
    origins.add(next.origin());
    labelled = places.namesLabel(next.origin()) ? next : labelled;
    next.row()
        .attributes()
        .asMap()
        .forEach(
            (key, values) -> {
              List<StoredProperty> earlier = properties.get(key);
              if (earlier != null && sets.contains(key)) {
                values.forEach(each -> addMember(key, earlier, each.value()));
              } else if (earlier == null || action == OnDuplicate.UPDATE) {
                replace(key, values);
              }
            });
  }

  List<Long> origins() {
    return origins;
  }

  ElementRow vertex() {
    return labelled.row().with(Attributes.of(properties));
  }

  private void replace(String key, List<StoredProperty> values) {
    properties.put(key, new ArrayList<>(values));
    members.remove(key);
  }

  /** A vertex that is past the limit will be refused, so the heap need not hold more of it. */
  private void addMember(String key, List<StoredProperty> values, @Nullable Object value) {
    Set<@Nullable Object> known =
        members.computeIfAbsent(
            key, any -> new HashSet<>(values.stream().map(StoredProperty::value).toList()));
    if (addedCharacters <= Document.MAX_LENGTH && known.add(value)) {
      String id = UUID.randomUUID().toString();
      values.add(new StoredProperty(value, id, Map.of()));
      addedCharacters += id.length() + String.valueOf(value).length();
    }
  }
}
