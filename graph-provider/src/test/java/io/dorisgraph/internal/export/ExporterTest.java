package io.dorisgraph.internal.export;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.load.Loader;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.value.FileProperties;
import io.dorisgraph.internal.value.StoredProperty;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExporterTest extends GraphTest {
  private static final ImmutableList<String> AWKWARD =
      ImmutableList.of(
          "=1+1",
          "'=1",
          "''-x",
          "'",
          " @a",
          "-5",
          "\ttab",
          " padded ",
          "a;b",
          "a\\;b",
          "a::b",
          "a,\"b\"|c",
          "two\nlines",
          "cr\r\nlf\r",
          "ends\\",
          "rdf:type",
          "a:int",
          ":ID",
          "a.b",
          "Name",
          "name",
          "NULL",
          "<&>]]>",
          "@type",
          "labelV",
          "%41",
          "😀é\uFFFD",
          "\uE000");

  private static final ImmutableList<Object> IN_ALL_FORMATS =
      ImmutableList.of(
          "",
          true,
          -7,
          7L,
          Long.MIN_VALUE,
          0.1f,
          1.234,
          1e300,
          Double.NaN,
          Float.NEGATIVE_INFINITY,
          -0.0);

  private int exports;

  @Override
  protected Writers writers() {
    return Writers.EXCLUSIVE;
  }

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void whatAFormatCanHoldSurvives(ExportFormat format) {
    Vertex hub = graph.addVertex(T.id, "hub");
    for (String text : AWKWARD) {
      hub.property(text, text);
      hub.addEdge(text, graph.addVertex(T.id, text, T.label, text), T.id, text, text, text);
    }
    for (Object value : held(format)) {
      graph.addVertex("v", value).addEdge("e", hub, "v", value);
    }
    graph.addVertex(T.id, "Total", T.label, "2024");
    if (format != ExportFormat.NEO4J_CSV) {
      graph.addVertex("several", "a", "several", "b;c");
    }
    if (!Set.of(ExportFormat.GRAPHML, ExportFormat.NEO4J_CSV, ExportFormat.NEPTUNE_CSV)
        .contains(format)) {
      graph
          .addVertex("mixed", 1, "mixed", 1, "mixed", "1", "nothing", null, "nul", "\0")
          .property("with", 1, "meta", 2L);
    }
    graph.tx().commit();

    Path place = folder.resolve("it's [out]");
    Exporter.Summary summary = export(WorldAt.present("main"), format, place);

    assertThat(summary)
        .isEqualTo(new Exporter.Summary(g.V().count().next(), g.E().count().next(), List.of()));
    assertThat(contents(loaded(place))).containsExactlyInAnyOrderElementsOf(contents("main"));
  }

  @Test
  void saysWhatAFormatCannotHold() {
    graph
        .addVertex(
            T.id, "a", "day", LocalDate.of(2024, 3, 31), "small", (byte) 1, "tags", List.of("x"))
        .property("p", 1, "meta", 2);
    graph.tx().commit();
    Path file = folder.resolve("out");

    assertThat(export(WorldAt.present("main"), ExportFormat.GRAPHML, file).warnings())
        .containsExactlyInAnyOrder(
            "Under 'day', localdate values became text.",
            "Under 'small', bytes and shorts became ints.",
            "Under 'tags', list values became text.",
            "Under 'p', meta-properties were left out.");
    assertThat(g.with("world", loaded(file)).V().values().toList())
        .containsExactlyInAnyOrder("2024-03-31", 1, "[\"x\"]", 1);
  }

  @Test
  void aFailedExportLeavesNothingAndReplacesNothing() throws IOException {
    graph.addVertex("text", "bell\7");
    graph.tx().commit();
    Path home = Files.createDirectory(folder.resolve("home"));
    Path mine = Files.writeString(home.resolve("mine"), "mine");

    assertThatThrownBy(
            () -> export(WorldAt.present("main"), ExportFormat.GRAPHML, home.resolve("a.xml")))
        .hasMessageContaining("a control character");
    assertThatThrownBy(() -> export(WorldAt.present("main"), ExportFormat.JSONL, mine))
        .hasMessageContaining("exists already");
    assertThatThrownBy(() -> export(WorldAt.present("main"), ExportFormat.CSV, home))
        .hasMessageContaining("exists already");
    assertThat(MoreFiles.listFiles(home)).containsExactly(mine);
    assertThat(mine).hasContent("mine");
  }

  @Test
  void noCellOfCsvIsAFormula() throws IOException {
    for (String text : AWKWARD) {
      graph.addVertex(
          T.id,
          text,
          T.label,
          text,
          text,
          text,
          "list",
          List.of(text, "x"),
          "n",
          -1,
          "ns",
          List.of(-1, -2),
          "d",
          Double.NEGATIVE_INFINITY);
    }
    graph.tx().commit();
    export(WorldAt.present("main"), ExportFormat.CSV, folder.resolve("out"));

    for (Path file : MoreFiles.listFiles(folder.resolve("out"))) {
      try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(file)) {
        assertThat(
                csv.stream()
                    .flatMap(record -> record.getFields().stream())
                    .filter(cell -> !cell.equals("-1")))
            .isNotEmpty()
            .noneMatch(cell -> cell.matches("(?s)([\\t\\r]|\\s*[=+\\-@]).*"));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NEPTUNE_CSV", "NEO4J_CSV"})
  void formatsForOtherLoadersChangeNoValue(ExportFormat format) throws IOException {
    Vertex ann = graph.addVertex(T.id, "@ann", T.label, "user", "@phone", "+47 555 0100");
    ann.addEdge("-knows", ann, T.id, "=1", "w", Double.NEGATIVE_INFINITY);
    graph.tx().commit();
    Path place = folder.resolve("out");
    export(WorldAt.present("main"), format, place);

    assertThat(Files.readAllLines(place.resolve("vertices.csv")))
        .containsExactly(
            (format == ExportFormat.NEO4J_CSV ? ":ID,:LABEL" : "~id,~label") + ",@phone:string",
            "@ann,user,+47 555 0100");
    assertThat(Files.readAllLines(place.resolve("edges.csv")))
        .endsWith("=1,@ann,@ann,-knows,-Infinity");
    assertThat(contents(loaded(place))).isEqualTo(contents("main"));
  }

  @Test
  void saysWhichListsNeo4jWouldSplit() {
    graph.addVertex(T.id, "a", "v", List.of("=a", "b;c"));
    graph.tx().commit();
    Path place = folder.resolve("out");

    assertThat(export(WorldAt.present("main"), ExportFormat.NEO4J_CSV, place).warnings())
        .singleElement()
        .asString()
        .contains("Under 'v'", "Neo4j will split");
    assertThat(contents(loaded(place))).isEqualTo(contents("main"));
  }

  @Test
  void exportsAForkThePastAndNothing() {
    commit("g.addV('p').property(id, 'a').property('n', 1).addE('e').to(__.V('a'))");
    WorldAt first = new WorldAt("main", store().lastCommit());
    List<String> before = contents("main");
    commit("g.call('dorisgraph.world.fork', [name: 'draft'])");
    commit("g.with('world', 'draft').addV('q')");
    commit("g.V('a').drop()");

    for (ExportFormat format : ExportFormat.values()) {
      assertThat(contents(copied(WorldAt.present("main"), format))).isEmpty();
    }
    assertThat(contents(copied(first, ExportFormat.GRAPHSON))).isEqualTo(before);
    assertThat(contents(copied(WorldAt.present("draft"), ExportFormat.CSV)))
        .hasSize(3)
        .isEqualTo(contents("draft"));
  }

  @ParameterizedTest
  @EnumSource(names = {"GRAPHML", "GRAPHSON"})
  void tinkerPopReadsIt(ExportFormat format) {
    Samples.copy(TinkerFactory.createModern(), graph);
    graph.tx().commit();
    Path file = folder.resolve(format == ExportFormat.GRAPHML ? "out.xml" : "out.json");
    export(WorldAt.present("main"), format, file);

    GraphTraversalSource theirs = TinkerGraph.open().traversal();
    theirs.io(file.toString()).read().iterate();
    assertThat(contents(theirs)).hasSize(12).isEqualTo(contents("main"));
  }

  @SuppressWarnings("JavaUtilDate")
  private static List<Object> held(ExportFormat format) {
    List<Object> values = new ArrayList<>(IN_ALL_FORMATS);
    if (format == ExportFormat.GRAPHML) {
      return values;
    }
    values.addAll(
        List.of(
            (byte) -1,
            (short) 2,
            OffsetDateTime.parse("2024-03-31T02:30:00Z"),
            OffsetDateTime.parse("1500-03-31T18:30:00.5+05:30")));
    if (format == ExportFormat.NEPTUNE_CSV) {
      return values;
    }
    values.addAll(
        List.of(
            '-',
            ' ',
            LocalTime.of(1, 2, 3, 4),
            Duration.ofMillis(-1500),
            Period.ofMonths(3),
            List.of(1),
            List.of(0.5f, Float.NaN),
            List.of("'=a", "b")));
    if (format == ExportFormat.NEO4J_CSV) {
      return values;
    }
    values.add(List.of("=a", "b;c"));
    values.addAll(
        List.of(
            UUID.randomUUID(),
            new BigInteger("123456789012345678901234567890"),
            BigInteger.ONE,
            new BigDecimal("1.10"),
            new BigDecimal("0.12345678901234567890123456789"),
            new Date(1_234),
            Instant.ofEpochSecond(1, 1),
            LocalDate.of(2024, 3, 31),
            LocalDateTime.of(2024, 3, 31, 2, 30),
            ZonedDateTime.parse("2024-03-31T12:00+02:00[Europe/Oslo]"),
            OffsetDateTime.parse("2024-03-31T18:30:00.123456789Z"),
            OffsetDateTime.parse("+12024-03-31T18:30Z"),
            Period.ofDays(3),
            ByteBuffer.wrap(new byte[] {0, -1}),
            List.of(),
            List.of(" a", ""),
            Arrays.asList(1, 2L, null),
            Collections.nCopies(20, 0.1f),
            Set.of("a"),
            Map.of(),
            Map.of("a.b", Map.of("@type", List.of(1))),
            Map.of(1, 2L)));
    if (format != ExportFormat.GRAPHSON) {
      values.add(new byte[] {1});
    }
    return values;
  }

  private Exporter.Summary export(WorldAt world, ExportFormat format, Path place) {
    return Exporter.export(store(), world, format, place, false, count -> {});
  }

  private String copied(WorldAt world, ExportFormat format) {
    Path place = folder.resolve("copy" + exports + "." + format);
    Exporter.export(store(), world, format, place, format != ExportFormat.PARQUET, count -> {});
    return loaded(place);
  }

  private String loaded(Path place) {
    String world = "copy" + exports++;
    Loader.load(store(), world, List.of(place), Loader.Listener.NONE);
    return world;
  }

  private List<String> contents(String world) {
    return contents(g.with("world", world));
  }

  private static List<String> contents(GraphTraversalSource source) {
    return Stream.concat(
            source.V()
                .toStream()
                .map(vertex -> vertex.id() + " " + vertex.label() + properties(vertex)),
            source.E().toStream().map(edge -> edge + properties(edge)))
        .sorted()
        .toList();
  }

  private static String properties(Element element) {
    return Streams.stream(element.properties())
        .sorted(Comparator.comparing(Property::key))
        .map(
            property ->
                property.key()
                    + "="
                    + FileProperties.exact(List.of(StoredProperty.of(property.value())))
                    + (property instanceof Element owner ? properties(owner) : ""))
        .collect(joining(", ", " {", "}"));
  }
}
