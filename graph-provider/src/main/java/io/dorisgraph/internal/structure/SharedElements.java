package io.dorisgraph.internal.structure;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.cache.SharedReads;
import io.dorisgraph.internal.store.freshness.ChangeClock;
import io.dorisgraph.internal.value.JsonRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The answers to one lookup of the {@link Prefetcher}, in the cache that processes share. */
final class SharedElements {
  /** A larger block is part of a scan, which would flood the cache. */
  private static final int MAX_IDS = 100;

  private static final int MAX_ROWS = 1_000;

  private final Prefetcher.Lookup lookup;
  private final List<String> ids;
  private final WriterPolicy writers;
  private final Optional<SharedReads.Region> region;

  SharedElements(
      Store store, Prefetcher.Lookup lookup, List<String> ids, ChangeClock.Request request) {
    this.lookup = lookup;
    this.ids = ids;
    this.writers = store.writers();
    this.region =
        ids.size() > MAX_IDS
            ? Optional.empty()
            : store.sharedReads().open(SharedReads.Kind.INSTANCE, lookup.world().name(), request);
  }

  /** The rows of those ids for which it has an answer. */
  Map<String, List<ElementRow>> held() {
    return region
        .map(
            open -> {
              Map<String, String> idsBySubject = Maps.uniqueIndex(Set.copyOf(ids), this::subject);
              return open.get(List.copyOf(idsBySubject.keySet()), this::rows).entrySet().stream()
                  .collect(
                      Collectors.toMap(
                          each -> requireNonNull(idsBySubject.get(each.getKey())),
                          Map.Entry::getValue));
            })
        .orElse(Map.of());
  }

  void offer(Map<String, List<ElementRow>> answers) {
    region.ifPresent(
        open ->
            open.put(
                answers.entrySet().stream()
                    .filter(each -> each.getValue().size() <= MAX_ROWS)
                    .collect(
                        Collectors.toMap(
                            each -> subject(each.getKey()),
                            each ->
                                JsonRows.write(
                                    each.getValue(), lookup.entity().fields(), ElementRow::get)))));
  }

  private String subject(String id) {
    List<Object> parts =
        new ArrayList<>(
            List.of(lookup.world().commit(), lookup.entity().name(), lookup.field().name(), id));
    parts.addAll(new TreeSet<>(lookup.labels()));
    return JsonRows.write(parts, List.of(0), (part, unused) -> part);
  }

  private List<ElementRow> rows(String json) {
    List<Field> fields = lookup.entity().fields();
    return JsonRows.read(json, fields.size()).stream()
        .map(cells -> writers.element(lookup.entity(), field -> cells.get(fields.indexOf(field))))
        .toList();
  }
}
