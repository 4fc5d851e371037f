package io.dorisgraph.internal.server.bolt;

import com.google.common.hash.Hashing;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.cypher.value.CypherDuration;
import io.dorisgraph.internal.cypher.value.GremlinValues;
import io.dorisgraph.internal.cypher.value.Labels;
import io.dorisgraph.internal.structure.StoredRows;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Converts between Gremlin's values and the structures of Bolt 5. */
final class BoltValues {
  private static final char NODE = 'N';
  private static final char RELATIONSHIP = 'R';
  private static final char RELATIONSHIP_IN_PATH = 'r';
  private static final char PATH = 'P';
  private static final char DATE = 'D';
  private static final char TIME = 'T';
  private static final char LOCAL_TIME = 't';
  private static final char DATE_TIME = 'I';
  private static final char DATE_TIME_IN_ZONE = 'i';
  private static final char LOCAL_DATE_TIME = 'd';
  private static final char DURATION = 'E';

  /** So many bits fit into a number of JavaScript. */
  private static final int ID_BITS = 53;

  private BoltValues() {}

  static @Nullable Object ofResult(@Nullable Object result) {
    return pack(GremlinValues.read(result, BoltValues::ofGraph));
  }

  static @Nullable Object ofParameter(@Nullable Object value) {
    if (value instanceof List<?> members) {
      return members.stream().map(BoltValues::ofParameter).toList();
    } else if (value instanceof Map<?, ?> map) {
      return converted(map, BoltValues::ofParameter);
    }
    try {
      return value instanceof Structure structure
          ? GremlinValues.write(temporal(structure), any -> any)
          : value;
    } catch (DateTimeException | ArithmeticException e) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "a parameter is no valid date, time or duration: " + e.getMessage());
    }
  }

  private static Object temporal(Structure value) {
    return switch (value.tag()) {
      case DATE -> LocalDate.ofEpochDay(value.integer(0));
      case LOCAL_TIME -> LocalTime.ofNanoOfDay(value.integer(0));
      case TIME -> LocalTime.ofNanoOfDay(value.integer(0)).atOffset(offset(value, 1));
      case LOCAL_DATE_TIME -> LocalDateTime.ofInstant(instant(value), ZoneOffset.UTC);
      case DATE_TIME -> instant(value).atZone(offset(value, 2));
      case DATE_TIME_IN_ZONE -> instant(value).atZone(ZoneId.of(value.field(2, String.class)));
      case DURATION ->
          CypherDuration.of(value.integer(0), value.integer(1), value.integer(2), value.integer(3));
      default ->
          throw new DorisGraphException(
              ErrorCode.INVALID_ARGUMENT,
              "a parameter is a point, or another structure that DorisGraph has no type for");
    };
  }

  private static Map<?, ?> converted(Map<?, ?> map, UnaryOperator<@Nullable Object> convert) {
    Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
    map.forEach((key, member) -> copy.put(key, convert.apply(member)));
    return copy;
  }

  private static Instant instant(Structure value) {
    return Instant.ofEpochSecond(value.integer(0), value.integer(1));
  }

  private static ZoneOffset offset(Structure value, int field) {
    return ZoneOffset.ofTotalSeconds(Math.toIntExact(value.integer(field)));
  }

  /** Takes one of Cypher's values. */
  private static @Nullable Object pack(@Nullable Object value) {
    if (value instanceof List<?> members) {
      return members.stream().map(BoltValues::pack).toList();
    } else if (value instanceof Map<?, ?> map) {
      return converted(map, BoltValues::pack);
    } else if (value instanceof LocalDate date) {
      return Structure.of(DATE, date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      return Structure.of(LOCAL_TIME, time.toNanoOfDay());
    } else if (value instanceof OffsetTime time) {
      return Structure.of(
          TIME, time.toLocalTime().toNanoOfDay(), (long) time.getOffset().getTotalSeconds());
    } else if (value instanceof LocalDateTime time) {
      return Structure.of(
          LOCAL_DATE_TIME,
          time.toEpochSecond(ZoneOffset.UTC),
          time.getLong(ChronoField.NANO_OF_SECOND));
    } else if (value instanceof ZonedDateTime time) {
      return time.getZone() instanceof ZoneOffset offset
          ? Structure.of(
              DATE_TIME,
              time.toEpochSecond(),
              (long) time.getNano(),
              (long) offset.getTotalSeconds())
          : Structure.of(
              DATE_TIME_IN_ZONE,
              time.toEpochSecond(),
              (long) time.getNano(),
              time.getZone().getId());
    }
    return value instanceof CypherDuration span
        ? Structure.of(DURATION, span.months(), span.days(), span.seconds(), (long) span.nanos())
        : value;
  }

  private static Object ofGraph(Object value) {
    if (value instanceof Vertex node) {
      return Structure.of(
          NODE, number(node), Labels.split(node.label()), properties(node), node.id());
    } else if (value instanceof Edge edge) {
      return Structure.of(
          RELATIONSHIP,
          number(edge),
          number(edge.outVertex()),
          number(edge.inVertex()),
          edge.label(),
          properties(edge),
          edge.id(),
          edge.outVertex().id(),
          edge.inVertex().id());
    }
    return path((Path) value);
  }

  /**
   * A path lists each element once. Its steps are a relationship's index from 1, negative against
   * its direction, and the next node's from 0.
   */
  private static Structure path(Path path) {
    Map<Object, Long> nodes = new LinkedHashMap<>(Map.of(path.get(0), 0L));
    Map<Edge, Long> edges = new LinkedHashMap<>();
    List<Long> steps = new ArrayList<>();
    for (int i = 1; i < path.size(); i += 2) {
      Edge edge = path.get(i);
      steps.add(
          edges.computeIfAbsent(edge, unused -> edges.size() + 1L)
              * (edge.outVertex().equals(path.get(i - 1)) ? 1 : -1));
      steps.add(nodes.computeIfAbsent(path.get(i + 1), unused -> (long) nodes.size()));
    }
    return Structure.of(
        PATH,
        nodes.keySet().stream().map(BoltValues::ofGraph).toList(),
        edges.keySet().stream()
            .map(
                edge ->
                    Structure.of(
                        RELATIONSHIP_IN_PATH,
                        number(edge),
                        edge.label(),
                        properties(edge),
                        edge.id()))
            .toList(),
        steps);
  }

  private static @Nullable Object properties(Element element) {
    return pack(GremlinValues.read(StoredRows.attributes(element)));
  }

  /** Bolt has a number beside each id, for old programs. */
  private static long number(Element element) {
    return Hashing.murmur3_128().hashUnencodedChars(element.id().toString()).asLong()
        >>> (Long.SIZE - ID_BITS);
  }
}
