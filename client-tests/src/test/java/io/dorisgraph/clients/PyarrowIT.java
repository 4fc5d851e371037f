package io.dorisgraph.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.testservers.Programs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Arrow both ways, against pyarrow. */
class PyarrowIT {
  private static final String WRITE =
      """
      import datetime as d, decimal, pyarrow as pa
      table = pa.table({
          'id': ['a', 'b'],
          'small': pa.array([255, None], pa.uint8()),
          'large': pa.array([2**64 - 1, 1], pa.uint64()),
          'seen': pa.array([d.datetime(1960, 1, 2, 3, 4, 5, 6), None], pa.timestamp('ns', 'Europe/Oslo')),
          'born': [d.date(1960, 1, 2), None],
          'price': [decimal.Decimal('1.20'), None],
          'town': pa.array(['Oslo', '\\u6b66\\u6c49']).dictionary_encode(),
          'vector': pa.array([[1, 2], [3, 4]], pa.list_(pa.float32(), 2)),
          'home': [{'floor': 1}, None],
          'bytes': [b'01', None]})
      with pa.ipc.new_file('part.feather', table.schema, options=pa.ipc.IpcWriteOptions(compression='lz4')) as file:
          file.write_table(table)
      links = pa.table({'source': ['a'], 'target': ['b']})
      with pa.ipc.new_stream('fits.arrows', links.schema, options=pa.ipc.IpcWriteOptions(compression='zstd')) as stream:
          stream.write_table(links)
      """;

  private static final String READ =
      """
      import datetime as d, json, sys, urllib.error, urllib.request, pyarrow as pa, pyarrow.flight as flight, pyarrow.parquet as parquet

      def ask(gremlin):
          request = urllib.request.Request(sys.argv[1], json.dumps({'gremlin': gremlin}).encode(), {'Accept': 'application/vnd.apache.arrow.stream'})
          table = pa.ipc.open_stream(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)).read_all()
          table.validate(full=True)
          return table

      def check(found, expected):
          assert found == expected, f'{found} is not {expected}'

      parts = ask('g.V().order().by(id)')
      check(parts.to_pylist()[0], {
          'id': 'a', 'label': 'part', 'small': 255, 'large': '18446744073709551615', 'price': '1.20', 'town': 'Oslo',
          'seen': d.datetime(1960, 1, 2, 3, 4, 5, 6, d.timezone.utc), 'born': d.datetime(1960, 1, 2, tzinfo=d.timezone.utc),
          'vector': [1.0, 2.0], 'home': '{"floor":1}', 'bytes': b'01'})
      check(parts['town'][1].as_py(), '\\u6b66\\u6c49')
      check(pa.ipc.open_stream('parts.arrow').read_all().to_pylist(), parts.to_pylist())
      check(parquet.read_table('parts.parquet').to_pylist(), parts.to_pylist())
      check(ask('g.E()').select(['label', 'OUT', 'IN']).to_pylist(), [{'label': 'fits', 'OUT': 'a', 'IN': 'b'}])

      for values, expected in [('1, 2L', [1, 2]), ('1, 0.5d, null', [1.0, 0.5, None]), ("1, 'a'", ['1', 'a']), ('[1], 2', [[1], [2]]),
                               ('9007199254740993L, 0.5d', ['9007199254740993', '0.5'])]:
          check(ask(f'g.inject({values})')['value'].to_pylist(), expected)
      check(ask("g.V('nobody')").num_rows, 0)
      try:
          ask("g.addV('lost').inject(1..2001).unfold().groupCount()")
          assert False
      except urllib.error.HTTPError as refusal:
          check((refusal.code, 'unfold()' in refusal.read().decode()), (400, True))
      check(ask('g.V().count()').to_pylist(), [{'value': 2}])

      client = flight.connect(sys.argv[2])
      for gremlin in ['g.V().order().by(id)', 'g.E()', "g.V().order().by(id).project('town', 'seen', 'small').by('town').by('seen').by('small')"]:
          flown = client.do_get(flight.Ticket(gremlin)).read_all()
          flown.validate(full=True)
          check(flown, ask(gremlin))
      try:
          client.do_get(flight.Ticket('g.nonsense()')).read_all()
          assert False
      except pa.ArrowInvalid as refusal:
          check('nonsense' in str(refusal), True)
      """;

  @TempDir Path folder;

  @Test
  void itsFilesAreLoadedAndOurResultsAreItsTables() throws Exception {
    String python =
        Programs.find("python3", List.of())
            .orElseThrow(() -> Programs.missing("Python"))
            .toString();
    if (new ProcessBuilder(python, "-c", "import pyarrow.flight").start().waitFor() != 0) {
      throw Programs.missing("pyarrow with Flight");
    }

    succeeds(new ProcessBuilder(python, "-c", WRITE));
    succeeds(PackagedServer.command(folder, "load", "part.feather", "fits.arrows"));
    for (String format : List.of("arrow", "parquet")) {
      succeeds(
          PackagedServer.command(folder, "query", "g.V().order().by(id)", "--format", format)
              .redirectOutput(folder.resolve("parts." + format).toFile()));
    }
    try (PackagedServer server = PackagedServer.empty(folder)) {
      succeeds(
          new ProcessBuilder(
              python,
              "-c",
              READ,
              "http://" + server.uri().getAuthority() + "/gremlin",
              server.otherUri("grpc://")));
    }
  }

  private void succeeds(ProcessBuilder command) throws Exception {
    Process process =
        command.directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.PIPE).start();
    String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(errors).isZero();
  }
}
