BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE appearances (
	game_id VARCHAR NOT NULL, 
	player_id VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	seated BOOLEAN NOT NULL, 
	CONSTRAINT pk_appearances PRIMARY KEY (game_id, player_id), 
	CONSTRAINT fk_appearances_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "appearances" VALUES('2dd36562cbc4e32c','d1c7c3c8bb0f0981','a2cfb8ad81c2cd40',1);
INSERT INTO "appearances" VALUES('2dd36562cbc4e32c','22cbfe19eadb0977','a2cfb8ad81c2cd40',1);
INSERT INTO "appearances" VALUES('2dd36562cbc4e32c','6cbea0ad9cb4a097','a2cfb8ad81c2cd40',1);
INSERT INTO "appearances" VALUES('2dd36562cbc4e32c','2066c51a43877f33','a2cfb8ad81c2cd40',1);
INSERT INTO "appearances" VALUES('a273cbdc60388def','d1c7c3c8bb0f0981','a2cfb8ad81c2cd40',1);
INSERT INTO "appearances" VALUES('a273cbdc60388def','6cbea0ad9cb4a097','a2cfb8ad81c2cd40',1);
INSERT INTO "appearances" VALUES('a273cbdc60388def','8e5c636a6813798d','a2cfb8ad81c2cd40',1);
INSERT INTO "appearances" VALUES('a273cbdc60388def','ec5561e872f89e94','a2cfb8ad81c2cd40',1);
CREATE TABLE changes (
	game_id VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	token VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	body JSON NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (game_id, version), 
	CONSTRAINT uq_changes_game_id_token UNIQUE (game_id, token), 
	CONSTRAINT fk_changes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "changes" VALUES('2dd36562cbc4e32c',1,'ed86eeb8a9e0b6e6','2026-12-25 08:37:58.711379','{"kind": "start", "sides": [{"id": "63c8b5d647f84f0b", "seats": [{"id": "e72200495d7f58ac", "player": "d1c7c3c8bb0f0981"}, {"id": "52fc7d3d8d9c3e9b", "player": "22cbfe19eadb0977"}]}, {"id": "fd0a676869a356ea", "seats": [{"id": "a1ad016827d9771e", "player": "6cbea0ad9cb4a097"}, {"id": "23138e487da6b911", "player": "2066c51a43877f33"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "e72200495d7f58ac"}');
INSERT INTO "changes" VALUES('2dd36562cbc4e32c',2,'test-0','2026-12-25 08:37:58.728824','{"kind": "round", "round": "9a98d1d0b7414bb7", "number": 1, "sides": ["63c8b5d647f84f0b", "fd0a676869a356ea"], "entry": {"scope": [1, 0], "piles": [["7d", "7h", "7s", "7c"], null]}}');
INSERT INTO "changes" VALUES('2dd36562cbc4e32c',3,'test-1','2026-12-25 08:37:58.736820','{"kind": "round", "round": "e5f86334c225b802", "number": 2, "sides": ["63c8b5d647f84f0b", "fd0a676869a356ea"], "entry": {"scope": [0, 0], "winners": {"carte": 0, "denari": 0, "settebello": 0, "primiera": 0}}}');
INSERT INTO "changes" VALUES('2dd36562cbc4e32c',4,'7ceaf6d91958b31a','2026-12-25 08:37:58.743047','{"kind": "correction", "round": "e5f86334c225b802", "number": 2, "sides": ["63c8b5d647f84f0b", "fd0a676869a356ea"], "entry": {"scope": [0, 1], "cards": [21, 19], "coins": [6, 4], "best": [["6d", "6h", "7s", "Kc"], ["7d", "7h", "6s", "7c"]]}}');
INSERT INTO "changes" VALUES('2dd36562cbc4e32c',5,'test-2','2026-12-25 08:37:58.748694','{"kind": "round", "round": "c0cbff2725f92920", "number": 3, "sides": ["63c8b5d647f84f0b", "fd0a676869a356ea"], "entry": {"points": [1, 1]}}');
INSERT INTO "changes" VALUES('2dd36562cbc4e32c',6,'292c40826f252306','2026-12-25 08:37:58.753508','{"kind": "deletion", "round": "c0cbff2725f92920", "number": 3}');
INSERT INTO "changes" VALUES('2dd36562cbc4e32c',7,'f601f916e17e5c85','2026-12-25 08:37:58.760690','{"kind": "end", "winner": "fd0a676869a356ea"}');
INSERT INTO "changes" VALUES('a273cbdc60388def',1,'744e0233df1271f8','2026-12-25 08:37:58.769133','{"kind": "start", "sides": [{"id": "00d85a0b0ecfec87", "seats": [{"id": "08824df3b7fbab87", "player": "d1c7c3c8bb0f0981"}]}, {"id": "49fdfd0c7c0d7484", "seats": [{"id": "f24ee82957b860b7", "player": "6cbea0ad9cb4a097"}]}, {"id": "282c8b9468d42b68", "seats": [{"id": "bb83009dc8a61c3d", "player": "8e5c636a6813798d"}]}], "rules": {"limit": 101, "at_limit": "eliminate", "reentries": 1, "jokers_per_meld": 1, "longest_run": 14, "open_with_discard": true, "layoff_when_opening": true, "freed_joker": "keep", "discard_ban": "everyone", "drawn_card_exempt": false, "lone_ace": 1, "unopened_penalty": 100, "double_on_one_turn_close": true}, "dealer": "08824df3b7fbab87"}');
INSERT INTO "changes" VALUES('a273cbdc60388def',2,'test-3','2026-12-25 08:37:58.775556','{"kind": "round", "round": "cb20c07a888ee3c9", "number": 1, "sides": ["00d85a0b0ecfec87", "282c8b9468d42b68", "49fdfd0c7c0d7484"], "entry": {"closer": 0, "hands": [null, 104, ["K", "JK"]]}}');
INSERT INTO "changes" VALUES('a273cbdc60388def',3,'1760682eece48aff','2026-12-25 08:37:58.780824','{"kind": "reentry", "side": "282c8b9468d42b68"}');
INSERT INTO "changes" VALUES('a273cbdc60388def',4,'8cdee9002b946ee5','2026-12-25 08:37:58.786669','{"kind": "join", "side": {"id": "328a9e1b086c1d95", "seats": [{"id": "29966fe07cc9a72d", "player": "ec5561e872f89e94"}]}, "total": 7, "after": null}');
INSERT INTO "changes" VALUES('a273cbdc60388def',5,'beb2ca0ae3a51b55','2026-12-25 08:37:58.795965','{"kind": "seats", "sides": [{"id": "328a9e1b086c1d95", "seats": [{"id": "29966fe07cc9a72d", "player": "ec5561e872f89e94"}]}, {"id": "00d85a0b0ecfec87", "seats": [{"id": "08824df3b7fbab87", "player": "d1c7c3c8bb0f0981"}]}, {"id": "49fdfd0c7c0d7484", "seats": [{"id": "f24ee82957b860b7", "player": "6cbea0ad9cb4a097"}]}, {"id": "282c8b9468d42b68", "seats": [{"id": "bb83009dc8a61c3d", "player": "8e5c636a6813798d"}]}], "dealer": null}');
INSERT INTO "changes" VALUES('a273cbdc60388def',6,'0f77bf5c91085694','2026-12-25 08:37:58.801606','{"kind": "dealer", "dealer": "29966fe07cc9a72d"}');
INSERT INTO "changes" VALUES('a273cbdc60388def',7,'1afb696a876b319b','2026-12-25 08:37:58.808210','{"kind": "rules", "rules": {"limit": 103, "at_limit": "eliminate", "reentries": 1, "jokers_per_meld": 1, "longest_run": 14, "open_with_discard": true, "layoff_when_opening": true, "freed_joker": "keep", "discard_ban": "everyone", "drawn_card_exempt": false, "lone_ace": 1, "unopened_penalty": 100, "double_on_one_turn_close": true}}');
INSERT INTO "changes" VALUES('a273cbdc60388def',8,'84b2bc5eb20fc131','2026-12-25 08:37:58.813596','{"kind": "undo"}');
INSERT INTO "changes" VALUES('a273cbdc60388def',9,'f15be7854c626e0f','2026-12-25 08:37:58.818881','{"kind": "redo"}');
INSERT INTO "changes" VALUES('a273cbdc60388def',10,'8e69728a5be8d232','2026-12-25 08:37:58.823952','{"kind": "undo"}');
CREATE TABLE checkpoints (
	circle_id VARCHAR NOT NULL, 
	game VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	origin VARCHAR NOT NULL, 
	book VARCHAR NOT NULL, 
	CONSTRAINT pk_checkpoints PRIMARY KEY (circle_id, game, position), 
	CONSTRAINT fk_checkpoints_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
CREATE TABLE circles (
	id VARCHAR NOT NULL, 
	home BOOLEAN NOT NULL, 
	stamp VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_circles PRIMARY KEY (id)
);
INSERT INTO "circles" VALUES('a2cfb8ad81c2cd40',0,'7723845e3fed19db','2026-12-25 08:37:58.682364');
CREATE TABLE games (
	id VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	origin VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	rematch_id VARCHAR, 
	game VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	stamp VARCHAR NOT NULL, 
	started_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	deleted_at DATETIME, 
	finished BOOLEAN NOT NULL, 
	simulated BOOLEAN NOT NULL, 
	summary JSON NOT NULL, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT uq_games_circle_id_origin UNIQUE (circle_id, origin), 
	CONSTRAINT fk_games_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('2dd36562cbc4e32c','a2cfb8ad81c2cd40','2dd36562cbc4e32c','2dd36562cbc4e32c',NULL,'scopa',7,'342deecc0ad706ad','2026-12-25 08:37:58.711379','2026-12-25 08:37:58.760690',NULL,1,0,'{"rounds": 2, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "sides": [{"players": ["d1c7c3c8bb0f0981", "22cbfe19eadb0977"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {"scope": [1, 2], "carte": [1, 2], "denari": [1, 2], "settebello": [1, 2], "primiera": [1, 2]}}, {"players": ["6cbea0ad9cb4a097", "2066c51a43877f33"], "total": 5, "place": 1, "won": true, "took_part": true, "tallies": {"scope": [1, 2], "carte": [1, 2], "denari": [1, 2], "settebello": [1, 2], "primiera": [1, 2]}}], "unseated": []}');
INSERT INTO "games" VALUES('a273cbdc60388def','a2cfb8ad81c2cd40','a273cbdc60388def','a273cbdc60388def',NULL,'scala40',10,'171b5c230770bfbc','2026-12-25 08:37:58.769133','2026-12-25 08:37:58.823952',NULL,0,0,'{"rounds": 1, "rules": {"limit": 101, "at_limit": "eliminate", "reentries": 1, "jokers_per_meld": 1, "longest_run": 14, "open_with_discard": true, "layoff_when_opening": true, "freed_joker": "keep", "discard_ban": "everyone", "drawn_card_exempt": false, "lone_ace": 1, "unopened_penalty": 100, "double_on_one_turn_close": true}, "sides": [{"players": ["ec5561e872f89e94"], "total": 7, "place": 2, "won": false, "took_part": true, "tallies": {}}, {"players": ["d1c7c3c8bb0f0981"], "total": 0, "place": 1, "won": false, "took_part": true, "tallies": {}}, {"players": ["6cbea0ad9cb4a097"], "total": 35, "place": 3, "won": false, "took_part": true, "tallies": {}}, {"players": ["8e5c636a6813798d"], "total": 35, "place": 3, "won": false, "took_part": true, "tallies": {}}], "unseated": []}');
CREATE TABLE links (
	"key" VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY ("key"), 
	CONSTRAINT uq_links_circle_id_series_id_role UNIQUE (circle_id, series_id, role), 
	CONSTRAINT fk_links_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('rU9BbV6YAWX0_sym1-1OGgT0oeI','a2cfb8ad81c2cd40','','circle');
INSERT INTO "links" VALUES('hZpo3qgamSwI2QnwUo-xxDh3Wc0','a2cfb8ad81c2cd40','2dd36562cbc4e32c','watch');
CREATE TABLE players (
	circle_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR, 
	merged_into VARCHAR, 
	CONSTRAINT pk_players PRIMARY KEY (circle_id, id), 
	CONSTRAINT uq_players_circle_id_name_key UNIQUE (circle_id, name_key), 
	CONSTRAINT fk_players_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "players" VALUES('a2cfb8ad81c2cd40','d1c7c3c8bb0f0981','Anna','anna',NULL);
INSERT INTO "players" VALUES('a2cfb8ad81c2cd40','22cbfe19eadb0977','Carla','carla',NULL);
INSERT INTO "players" VALUES('a2cfb8ad81c2cd40','6cbea0ad9cb4a097','Bruno','bruno',NULL);
INSERT INTO "players" VALUES('a2cfb8ad81c2cd40','2066c51a43877f33','Dario','dario',NULL);
INSERT INTO "players" VALUES('a2cfb8ad81c2cd40','8e5c636a6813798d','Niccolò','niccolò',NULL);
INSERT INTO "players" VALUES('a2cfb8ad81c2cd40','ec5561e872f89e94','Elisa','elisa',NULL);
CREATE INDEX ix_games_circle_id_started_at ON games (circle_id, started_at);
CREATE INDEX ix_games_series_id ON games (series_id);
CREATE INDEX ix_games_history ON games (circle_id, deleted_at, started_at, origin);
CREATE INDEX ix_games_history_by_game ON games (circle_id, game, deleted_at, started_at, origin);
CREATE INDEX ix_appearances_player ON appearances (circle_id, player_id, seated, game_id);
COMMIT;
