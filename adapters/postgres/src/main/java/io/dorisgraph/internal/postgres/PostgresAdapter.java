package io.dorisgraph.internal.postgres;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.adapter.Adapter;
import io.dorisgraph.internal.adapter.AdapterHost;
import io.dorisgraph.internal.adapter.AdapterSettings;
import io.dorisgraph.internal.adapter.Attachment;
import io.dorisgraph.internal.adapter.ProjectName;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.services.MapService;
import io.dorisgraph.internal.services.Parameters;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.commit.CommitLock;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.users.UserStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Has a graph commit by {@link PostgresCommitLock}, and keeps it in the {@link Registry}. */
public final class PostgresAdapter implements Adapter {
  @Override
  public String name() {
    return "postgres";
  }

  @Override
  public List<String> settings() {
    return List.of("url", "user", "password", "passwordFile", "lease");
  }

  @Override
  public UserStore users(AdapterSettings settings) {
    return new PostgresUsers(Postgres.connect(settings));
  }

  @Override
  public Attachment attach(AdapterHost host, AdapterSettings settings) {
    Store store = host.store();
    Optional<ProjectName> project = settings.project();
    Duration lease = settings.duration("lease").orElse(Duration.ofSeconds(15));
    if (lease.isZero() || lease.toDays() > 0) {
      throw settings.invalid("lease", "must be at least a second, and less than a day");
    }
    store.tables().checkWritable();
    Postgres postgres = Postgres.connect(settings);
    try {
      Registry registry = new Registry(postgres, store, project);
      PostgresCommitLock lock = new PostgresCommitLock(postgres, store, lease, registry::follow);

      return new Attached(store, postgres, registry, lock);
    } catch (RuntimeException e) {
      postgres.close();
      throw e;
    }
  }

  private record Attached(
      Store store, Postgres postgres, Registry registry, PostgresCommitLock lock)
      implements Attachment {
    @Override
    public List<MapService> services() {
      return List.of(
          MapService.reading(
              "project.list", ImmutableMap.of(), (here, given) -> projects(here).iterator()),
          MapService.writing(
              "world.describe",
              ImmutableMap.of("description", "What the traversal's world is for."),
              this::describe));
    }

    @Override
    public Optional<CommitLock> commitLock() {
      return Optional.of(lock);
    }

    @Override
    public void close() {
      lock.close();
      postgres.close();
    }

    private List<Map<String, Object>> projects(Workspace here) {
      here.caller().requireAdminEverywhere();
      return registry.projects();
    }

    private List<Map<String, Object>> describe(Workspace here, Parameters given) {
      Optional<String> text =
          given.optional(
              "description",
              "text of up to 10,000 characters, without a NUL",
              value ->
                  value instanceof String words && words.length() <= 10_000 && words.indexOf(0) < 0
                      ? words
                      : null);
      here.require(text.isPresent() ? Role.WRITER : Role.READER);
      store.catchUp();
      WorldEntry world = store.worlds().get(here.name());
      text.ifPresent(description -> registry.describe(world, description));
      return MapService.answer(
          ImmutableMap.of("name", world.name(), "description", registry.description(world)));
    }
  }
}
