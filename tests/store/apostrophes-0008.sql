BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE appearances (
	game_id VARCHAR NOT NULL, 
	player_id VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	seated BOOLEAN NOT NULL, 
	CONSTRAINT pk_appearances PRIMARY KEY (game_id, player_id), 
	CONSTRAINT fk_appearances_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "appearances" VALUES('f9fa94473d44fc8d','e38119690d4ae03b','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('f9fa94473d44fc8d','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('4e9f25f59bf02a4d','7ccf1fae538184b0','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('4e9f25f59bf02a4d','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('517a0d5ebabea68e','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('517a0d5ebabea68e','f06f1ade1ec6396f','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('c450368aee18bf3c','068b732c9d51e592','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('c450368aee18bf3c','13a45afc2b8a8e31','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('0810940a2e374831','04ce404ede37cce1','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('0810940a2e374831','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('0111fc65c8193da3','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('0111fc65c8193da3','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('7a9bb346ab2e7522','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('7a9bb346ab2e7522','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('995c7a338063bc7b','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('995c7a338063bc7b','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('6c5a7336ba9681fd','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('6c5a7336ba9681fd','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('b4685ae039947e5e','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('b4685ae039947e5e','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('b635ae41ecdd5798','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('b635ae41ecdd5798','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('ae77aa40b27f422e','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('ae77aa40b27f422e','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('898560e0c1c0e3c8','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('898560e0c1c0e3c8','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('402ac4d9a3a160fa','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('402ac4d9a3a160fa','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('d4f435fa48758a13','451290d8db8a36b9','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('d4f435fa48758a13','d45bec340d889005','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('d4f435fa48758a13','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('d4f435fa48758a13','5e27c367535faf14','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('7e7a02e5d341b88a8862','be5565b8706ebf66','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('7e7a02e5d341b88a8862','e7cc18840c6a6805','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('3a8deef8801ceaaf0261','e38119690d4ae03b','bf159a6c2c118871',1);
INSERT INTO "appearances" VALUES('3a8deef8801ceaaf0261','56be6a376683ec80','bf159a6c2c118871',1);
CREATE TABLE "changes" (
	game_id VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	token VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	body JSON NOT NULL, 
	id VARCHAR NOT NULL, 
	target VARCHAR, 
	CONSTRAINT pk_changes PRIMARY KEY (game_id, version), 
	CONSTRAINT fk_changes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT uq_changes_game_id_token UNIQUE (game_id, token), 
	CONSTRAINT uq_changes_game_id_id UNIQUE (game_id, id)
);
INSERT INTO "changes" VALUES('f9fa94473d44fc8d',1,'c1d5da8556317953','2027-01-04 17:58:37.278884','{"kind": "start", "sides": [{"id": "915c8adf4d80826a", "seats": [{"id": "bfa5fa759f9c20d8", "player": "e38119690d4ae03b"}]}, {"id": "67c4ef13b4121e46", "seats": [{"id": "23acfb83a11fb036", "player": "451290d8db8a36b9"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "bfa5fa759f9c20d8"}','0327c7976441f82d',NULL);
INSERT INTO "changes" VALUES('f9fa94473d44fc8d',2,'test-0','2027-01-04 17:58:37.291081','{"kind": "round", "round": "4eac795fddf26100", "number": 1, "sides": ["67c4ef13b4121e46", "915c8adf4d80826a"], "entry": {"points": [5, 21]}}','746197c0a2fc3340',NULL);
INSERT INTO "changes" VALUES('4e9f25f59bf02a4d',1,'efdaacfcddc4788a','2027-01-04 17:58:37.296844','{"kind": "start", "sides": [{"id": "4a4d7b93ec39e30e", "seats": [{"id": "7f387ce4529c7ca8", "player": "7ccf1fae538184b0"}]}, {"id": "6e942b224f658129", "seats": [{"id": "e8e202b5ee7a2d71", "player": "451290d8db8a36b9"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "7f387ce4529c7ca8"}','4b3f9a57a00c9b74',NULL);
INSERT INTO "changes" VALUES('4e9f25f59bf02a4d',2,'test-1','2027-01-04 17:58:37.301067','{"kind": "round", "round": "5640321654917559", "number": 1, "sides": ["4a4d7b93ec39e30e", "6e942b224f658129"], "entry": {"points": [21, 5]}}','690bf68ceb5fb04b',NULL);
INSERT INTO "changes" VALUES('517a0d5ebabea68e',1,'b6027507bd7fe329','2027-01-04 17:58:37.304363','{"kind": "start", "sides": [{"id": "f2720e9f388526ca", "seats": [{"id": "b44b2c3cce043621", "player": "451290d8db8a36b9"}]}, {"id": "fe4cab3725666530", "seats": [{"id": "b336bc73abb3333a", "player": "f06f1ade1ec6396f"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "b44b2c3cce043621"}','dedf9515da30514b',NULL);
INSERT INTO "changes" VALUES('517a0d5ebabea68e',2,'test-2','2027-01-04 17:58:37.308554','{"kind": "round", "round": "41b7f12c71f61c35", "number": 1, "sides": ["f2720e9f388526ca", "fe4cab3725666530"], "entry": {"points": [21, 5]}}','e15ee8af3027296d',NULL);
INSERT INTO "changes" VALUES('c450368aee18bf3c',1,'73a3ee9623aa43d7','2027-01-04 17:58:37.311627','{"kind": "start", "sides": [{"id": "2272ccd84153bc81", "seats": [{"id": "608676c26ee55886", "player": "068b732c9d51e592"}]}, {"id": "bc081bfd541530f8", "seats": [{"id": "cece0600d46b5afd", "player": "13a45afc2b8a8e31"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "608676c26ee55886"}','8d45f3f13e2df0f4',NULL);
INSERT INTO "changes" VALUES('c450368aee18bf3c',2,'test-3','2027-01-04 17:58:37.315655','{"kind": "round", "round": "a157879a26dccbc0", "number": 1, "sides": ["2272ccd84153bc81", "bc081bfd541530f8"], "entry": {"points": [21, 5]}}','15f57d2d9a3caa5b',NULL);
INSERT INTO "changes" VALUES('0810940a2e374831',1,'62014ee121017810','2027-01-04 17:58:37.318879','{"kind": "start", "sides": [{"id": "70bb4bbd95cc3d22", "seats": [{"id": "d72c6572ea807083", "player": "04ce404ede37cce1"}]}, {"id": "b3c803759ef0d2ed", "seats": [{"id": "e5e68ee6eff9779a", "player": "451290d8db8a36b9"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "d72c6572ea807083"}','6a6699dfd2456ce0',NULL);
INSERT INTO "changes" VALUES('0810940a2e374831',2,'test-4','2027-01-04 17:58:37.324086','{"kind": "round", "round": "afaea342a94fca29", "number": 1, "sides": ["70bb4bbd95cc3d22", "b3c803759ef0d2ed"], "entry": {"points": [21, 5]}}','0ba0899a28b7a7da',NULL);
INSERT INTO "changes" VALUES('0111fc65c8193da3',1,'62ba5e0f3b361ca6','2027-01-04 17:58:37.327286','{"kind": "start", "sides": [{"id": "707723886edc9862", "seats": [{"id": "c512afef68a0c0b9", "player": "be5565b8706ebf66"}]}, {"id": "3a62efb21b56feaf", "seats": [{"id": "3382430a8acfdc6c", "player": "451290d8db8a36b9"}]}], "rules": {"title": "L\u2019Asino", "lowest_wins": false, "target": null, "deals": null}, "dealer": "c512afef68a0c0b9"}','ae4cc7ee29ef5920',NULL);
INSERT INTO "changes" VALUES('0111fc65c8193da3',2,'test-5','2027-01-04 17:58:37.331111','{"kind": "round", "round": "86eb8400f6924e2a", "number": 1, "sides": ["3a62efb21b56feaf", "707723886edc9862"], "entry": {"points": [5, 21]}}','3a8d79f2c0358db6',NULL);
INSERT INTO "changes" VALUES('0111fc65c8193da3',3,'d35538fb97d0e780','2027-01-04 17:58:37.335203','{"kind": "end", "winner": null}','7f782dee851b8f4a',NULL);
INSERT INTO "changes" VALUES('7a9bb346ab2e7522',1,'2c01c9578551e7e3','2027-01-04 17:58:37.338261','{"kind": "start", "sides": [{"id": "db03ed671a99bad1", "seats": [{"id": "9cea0f1c2cafa70d", "player": "451290d8db8a36b9"}]}, {"id": "d4d5a3cb6bc38778", "seats": [{"id": "fbf36796cab54e40", "player": "be5565b8706ebf66"}]}], "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "dealer": "9cea0f1c2cafa70d"}','58f569490dfcdaa3',NULL);
INSERT INTO "changes" VALUES('7a9bb346ab2e7522',2,'test-6','2027-01-04 17:58:37.342053','{"kind": "round", "round": "0c95ef01b9b8f0e0", "number": 1, "sides": ["d4d5a3cb6bc38778", "db03ed671a99bad1"], "entry": {"points": [5, 21]}}','f15dbdd0de539ca6',NULL);
INSERT INTO "changes" VALUES('7a9bb346ab2e7522',3,'0a96c629caa883eb','2027-01-04 17:58:37.345337','{"kind": "end", "winner": null}','0f4966ed0c64c454',NULL);
INSERT INTO "changes" VALUES('995c7a338063bc7b',1,'16576ef8d19b5d37','2027-01-04 17:58:37.348173','{"kind": "start", "sides": [{"id": "d6233abd0f3e256c", "seats": [{"id": "c365be96bb83d9f9", "player": "451290d8db8a36b9"}]}, {"id": "70b47f86d552e8ac", "seats": [{"id": "2d9c67930b7aeabc", "player": "be5565b8706ebf66"}]}], "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "dealer": "c365be96bb83d9f9"}','b5e8f3d3832fb0f1',NULL);
INSERT INTO "changes" VALUES('995c7a338063bc7b',2,'test-7','2027-01-04 17:58:37.351756','{"kind": "round", "round": "7540ece1f0e2498f", "number": 1, "sides": ["70b47f86d552e8ac", "d6233abd0f3e256c"], "entry": {"points": [5, 21]}}','ec8fdb29b09a0f0a',NULL);
INSERT INTO "changes" VALUES('995c7a338063bc7b',3,'c6ba0c7b0cb64dcb','2027-01-04 17:58:37.354894','{"kind": "end", "winner": null}','705b46af7dcc5f9c',NULL);
INSERT INTO "changes" VALUES('6c5a7336ba9681fd',1,'f11ad9ccde0aec7d','2027-01-04 17:58:37.357775','{"kind": "start", "sides": [{"id": "1f9851c3b4636a47", "seats": [{"id": "86ae44ee16cb7999", "player": "451290d8db8a36b9"}]}, {"id": "9b1d8ebbbc1a317e", "seats": [{"id": "e88b8acd7a09cd17", "player": "be5565b8706ebf66"}]}], "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "dealer": "86ae44ee16cb7999"}','4d578d407a1636f3',NULL);
INSERT INTO "changes" VALUES('6c5a7336ba9681fd',2,'test-8','2027-01-04 17:58:37.361594','{"kind": "round", "round": "6c9d880260a5fa63", "number": 1, "sides": ["1f9851c3b4636a47", "9b1d8ebbbc1a317e"], "entry": {"points": [21, 5]}}','6e6b3295ef655433',NULL);
INSERT INTO "changes" VALUES('6c5a7336ba9681fd',3,'3e4b5c3a81cb5a3b','2027-01-04 17:58:37.364710','{"kind": "end", "winner": null}','cc7f233014b71825',NULL);
INSERT INTO "changes" VALUES('b4685ae039947e5e',1,'cceba88f166c853b','2027-01-04 17:58:37.367506','{"kind": "start", "sides": [{"id": "d9ef4660b67f8cb1", "seats": [{"id": "1057a3c823fab9d1", "player": "451290d8db8a36b9"}]}, {"id": "90297eb9d7da7fe8", "seats": [{"id": "9376fa648a46606f", "player": "be5565b8706ebf66"}]}], "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "dealer": "1057a3c823fab9d1"}','9c9f82c7cf8629e2',NULL);
INSERT INTO "changes" VALUES('b4685ae039947e5e',2,'test-9','2027-01-04 17:58:37.371330','{"kind": "round", "round": "8af0e9bb51617336", "number": 1, "sides": ["90297eb9d7da7fe8", "d9ef4660b67f8cb1"], "entry": {"points": [5, 21]}}','9a0d651ab4fc8103',NULL);
INSERT INTO "changes" VALUES('b4685ae039947e5e',3,'ac26c8d117a4886f','2027-01-04 17:58:37.374520','{"kind": "end", "winner": null}','26abe3615ac11861',NULL);
INSERT INTO "changes" VALUES('b635ae41ecdd5798',1,'af15b5c20ef5d296','2027-01-04 17:58:37.377331','{"kind": "start", "sides": [{"id": "8b31db609dc760c3", "seats": [{"id": "cf8a529f991914e4", "player": "451290d8db8a36b9"}]}, {"id": "03c72ba998d47635", "seats": [{"id": "12438be8ab5a1384", "player": "be5565b8706ebf66"}]}], "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "dealer": "cf8a529f991914e4"}','85cd0fefe4123fff',NULL);
INSERT INTO "changes" VALUES('b635ae41ecdd5798',2,'test-10','2027-01-04 17:58:37.380914','{"kind": "round", "round": "351a8a135ff5dec2", "number": 1, "sides": ["03c72ba998d47635", "8b31db609dc760c3"], "entry": {"points": [5, 21]}}','3af1e3cf1125adb5',NULL);
INSERT INTO "changes" VALUES('b635ae41ecdd5798',3,'c91e270736de7b1d','2027-01-04 17:58:37.384048','{"kind": "end", "winner": null}','77afbcd6a3749377',NULL);
INSERT INTO "changes" VALUES('ae77aa40b27f422e',1,'f3e79dd250e3888c','2027-01-04 17:58:37.386988','{"kind": "start", "sides": [{"id": "1d6e0d77a6fe759b", "seats": [{"id": "767b24095c1182a6", "player": "451290d8db8a36b9"}]}, {"id": "40fd13783b58041f", "seats": [{"id": "bbfa67dbc2ee5222", "player": "be5565b8706ebf66"}]}], "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "dealer": "767b24095c1182a6"}','a19449e2c6c39acf',NULL);
INSERT INTO "changes" VALUES('ae77aa40b27f422e',2,'test-11','2027-01-04 17:58:37.390653','{"kind": "round", "round": "dfd1e98a1562dc9b", "number": 1, "sides": ["1d6e0d77a6fe759b", "40fd13783b58041f"], "entry": {"points": [21, 5]}}','ed0d14b89157c90e',NULL);
INSERT INTO "changes" VALUES('ae77aa40b27f422e',3,'3bf9c7708cc53f45','2027-01-04 17:58:37.393777','{"kind": "end", "winner": null}','03a4b010ba267c36',NULL);
INSERT INTO "changes" VALUES('898560e0c1c0e3c8',1,'cea18f63d3c01832','2027-01-04 17:58:37.396569','{"kind": "start", "sides": [{"id": "cf7ca72230dc0d38", "seats": [{"id": "903855b50fbf735e", "player": "451290d8db8a36b9"}]}, {"id": "98a3ad5906058bcb", "seats": [{"id": "9f5177be816f22e5", "player": "be5565b8706ebf66"}]}], "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "dealer": "903855b50fbf735e"}','56f76a5a87fd0226',NULL);
INSERT INTO "changes" VALUES('898560e0c1c0e3c8',2,'test-12','2027-01-04 17:58:37.400093','{"kind": "round", "round": "56fd7e93f841b6c3", "number": 1, "sides": ["98a3ad5906058bcb", "cf7ca72230dc0d38"], "entry": {"points": [5, 21]}}','f782785520e700a0',NULL);
INSERT INTO "changes" VALUES('898560e0c1c0e3c8',3,'24e083c508b91810','2027-01-04 17:58:37.403233','{"kind": "end", "winner": null}','1622426aa667a86c',NULL);
INSERT INTO "changes" VALUES('402ac4d9a3a160fa',1,'c29e1b4fc9d03933','2027-01-04 17:58:37.406129','{"kind": "start", "sides": [{"id": "ceec8e692107d1b5", "seats": [{"id": "4e48432b06eda3f8", "player": "451290d8db8a36b9"}]}, {"id": "f789d891b64bf526", "seats": [{"id": "3024bb1b165d9479", "player": "be5565b8706ebf66"}]}], "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "dealer": "4e48432b06eda3f8"}','6f0b6b6cacca9e6d',NULL);
INSERT INTO "changes" VALUES('402ac4d9a3a160fa',2,'test-13','2027-01-04 17:58:37.409932','{"kind": "round", "round": "8cd01a5e1887ecd6", "number": 1, "sides": ["ceec8e692107d1b5", "f789d891b64bf526"], "entry": {"points": [21, 5]}}','00119c66601699e1',NULL);
INSERT INTO "changes" VALUES('402ac4d9a3a160fa',3,'ef860cee2f7a17e4','2027-01-04 17:58:37.413050','{"kind": "end", "winner": null}','d63c03977f65c579',NULL);
INSERT INTO "changes" VALUES('d4f435fa48758a13',1,'c09c9a897c2c3b27','2027-01-04 17:58:37.416515','{"kind": "start", "sides": [{"id": "88a5031ed5db7b6a", "seats": [{"id": "08f10f0193d68525", "player": "451290d8db8a36b9"}, {"id": "5d71cd3a7cf02df9", "player": "d45bec340d889005"}], "name": "L''Aquila"}, {"id": "f6d2f226ccb1113a", "seats": [{"id": "fd78c6dbbf256fe3", "player": "be5565b8706ebf66"}, {"id": "c811d62857c22cf2", "player": "5e27c367535faf14"}], "name": "L\u2019Aquila"}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "08f10f0193d68525"}','eca6a63862797406',NULL);
INSERT INTO "changes" VALUES('d4f435fa48758a13',2,'test-14','2027-01-04 17:58:37.420403','{"kind": "round", "round": "169aa017420a6795", "number": 1, "sides": ["88a5031ed5db7b6a", "f6d2f226ccb1113a"], "entry": {"points": [21, 5]}}','2c881939410d009d',NULL);
INSERT INTO "changes" VALUES('7e7a02e5d341b88a8862',1,'64d475624679fd52','2027-01-04 17:58:37.443019','{"kind": "start", "sides": [{"id": "side0", "seats": [{"id": "seat0-0", "player": "be5565b8706ebf66"}]}, {"id": "side1", "seats": [{"id": "seat1-0", "player": "e7cc18840c6a6805"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "seat0-0"}','b2b511cb6de7e69e',NULL);
INSERT INTO "changes" VALUES('3a8deef8801ceaaf0261',1,'4433d07df70f4c83','2027-01-04 17:58:37.443723','{"kind": "start", "sides": [{"id": "side0", "seats": [{"id": "seat0-0", "player": "e38119690d4ae03b"}]}, {"id": "side1", "seats": [{"id": "seat1-0", "player": "56be6a376683ec80"}]}], "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "dealer": "seat0-0"}','fd88f5ca0a107c42',NULL);
INSERT INTO "changes" VALUES('7e7a02e5d341b88a8862',2,'test-15','2027-01-04 17:58:37.454554','{"kind": "round", "round": "5e733f42256d57f1", "number": 1, "sides": ["side0", "side1"], "entry": {"points": [5, 21]}}','b0b33ab459ab485b',NULL);
INSERT INTO "changes" VALUES('3a8deef8801ceaaf0261',2,'test-16','2027-01-04 17:58:37.461150','{"kind": "round", "round": "bd119dd12c02e8a9", "number": 1, "sides": ["side0", "side1"], "entry": {"points": [5, 21]}}','dcb6016e1a4657e7',NULL);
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
INSERT INTO "checkpoints" VALUES('bf159a6c2c118871','scopa',8,'2027-01-04 17:58:37.443723','table-bfce1ec529d477-53967d6f4d7f83-0001','{"games":8,"simulated":0,"games_with":{},"records":{"e38119690d4ae03b":{"played":2,"won":1,"streak":-1,"best_streak":1,"mu":24.882194620999776,"sigma":7.824804991067356,"tallies":{},"against":{"451290d8db8a36b9":{"ahead":1,"behind":0,"level":0},"56be6a376683ec80":{"ahead":0,"behind":1,"level":0}}},"451290d8db8a36b9":{"played":5,"won":2,"streak":1,"best_streak":1,"mu":22.6312032218769,"sigma":7.296711978827834,"tallies":{},"against":{"e38119690d4ae03b":{"ahead":0,"behind":1,"level":0},"7ccf1fae538184b0":{"ahead":0,"behind":1,"level":0},"f06f1ade1ec6396f":{"ahead":1,"behind":0,"level":0},"04ce404ede37cce1":{"ahead":0,"behind":1,"level":0},"be5565b8706ebf66":{"ahead":1,"behind":0,"level":0},"5e27c367535faf14":{"ahead":1,"behind":0,"level":0}}},"7ccf1fae538184b0":{"played":1,"won":1,"streak":1,"best_streak":1,"mu":27.399865057921662,"sigma":8.05812813545915,"tallies":{},"against":{"451290d8db8a36b9":{"ahead":1,"behind":0,"level":0}}},"f06f1ade1ec6396f":{"played":1,"won":0,"streak":-1,"best_streak":0,"mu":21.793376323140805,"sigma":8.055662567218139,"tallies":{},"against":{"451290d8db8a36b9":{"ahead":0,"behind":1,"level":0}}},"068b732c9d51e592":{"played":1,"won":1,"streak":1,"best_streak":1,"mu":27.635389493140497,"sigma":8.06590141354368,"tallies":{},"against":{"13a45afc2b8a8e31":{"ahead":1,"behind":0,"level":0}}},"13a45afc2b8a8e31":{"played":1,"won":0,"streak":-1,"best_streak":0,"mu":22.364610506859503,"sigma":8.06590141354368,"tallies":{},"against":{"068b732c9d51e592":{"ahead":0,"behind":1,"level":0}}},"04ce404ede37cce1":{"played":1,"won":1,"streak":1,"best_streak":1,"mu":27.507755386593544,"sigma":8.038231828020365,"tallies":{},"against":{"451290d8db8a36b9":{"ahead":1,"behind":0,"level":0}}},"d45bec340d889005":{"played":1,"won":1,"streak":1,"best_streak":1,"mu":27.252421111994863,"sigma":8.177673352286781,"tallies":{},"against":{"be5565b8706ebf66":{"ahead":1,"behind":0,"level":0},"5e27c367535faf14":{"ahead":1,"behind":0,"level":0}}},"be5565b8706ebf66":{"played":2,"won":0,"streak":-2,"best_streak":0,"mu":20.414580014797096,"sigma":7.9179225803159,"tallies":{},"against":{"451290d8db8a36b9":{"ahead":0,"behind":1,"level":0},"d45bec340d889005":{"ahead":0,"behind":1,"level":0},"e7cc18840c6a6805":{"ahead":0,"behind":1,"level":0}}},"5e27c367535faf14":{"played":1,"won":0,"streak":-1,"best_streak":0,"mu":22.747578888005137,"sigma":8.168670387449666,"tallies":{},"against":{"451290d8db8a36b9":{"ahead":0,"behind":1,"level":0},"d45bec340d889005":{"ahead":0,"behind":1,"level":0}}},"e7cc18840c6a6805":{"played":1,"won":1,"streak":1,"best_streak":1,"mu":27.427993523959305,"sigma":8.061439539290701,"tallies":{},"against":{"be5565b8706ebf66":{"ahead":1,"behind":0,"level":0}}},"56be6a376683ec80":{"played":1,"won":1,"streak":1,"best_streak":1,"mu":27.938770783921463,"sigma":8.05812813545915,"tallies":{},"against":{"e38119690d4ae03b":{"ahead":1,"behind":0,"level":0}}}},"partnerships":{"451290d8db8a36b9 d45bec340d889005":{"players":["451290d8db8a36b9","d45bec340d889005"],"played":1,"won":1},"5e27c367535faf14 be5565b8706ebf66":{"players":["5e27c367535faf14","be5565b8706ebf66"],"played":1,"won":0}},"pairs":22}');
INSERT INTO "checkpoints" VALUES('bf159a6c2c118871','plain/l''asino',8,'2027-01-04 17:58:37.406129','402ac4d9a3a160fa','{"games":8,"simulated":0,"games_with":{},"records":{"451290d8db8a36b9":{"played":8,"won":8,"streak":8,"best_streak":8,"mu":35.74060988245411,"sigma":6.934990057530249,"tallies":{},"against":{"be5565b8706ebf66":{"ahead":8,"behind":0,"level":0}}},"be5565b8706ebf66":{"played":8,"won":0,"streak":-8,"best_streak":0,"mu":14.259390117545877,"sigma":6.934990057530249,"tallies":{},"against":{"451290d8db8a36b9":{"ahead":0,"behind":8,"level":0}}}},"partnerships":{},"pairs":2}');
CREATE TABLE circle_changes (
	circle_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	clock BIGINT NOT NULL, 
	kind VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	at DATETIME, 
	facts JSON NOT NULL, 
	CONSTRAINT pk_circle_changes PRIMARY KEY (circle_id, id), 
	CONSTRAINT fk_circle_changes_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
CREATE TABLE circles (
	id VARCHAR NOT NULL, 
	home BOOLEAN NOT NULL, 
	stamp VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, name VARCHAR DEFAULT '' NOT NULL, 
	CONSTRAINT pk_circles PRIMARY KEY (id)
);
INSERT INTO "circles" VALUES('bf159a6c2c118871',0,'4c7430e5d6c6f8b7','2027-01-04 17:58:37.265686','');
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
	summary JSON NOT NULL, other_versions INTEGER DEFAULT '0' NOT NULL, contested BOOLEAN DEFAULT 0 NOT NULL, stale BOOLEAN DEFAULT 0 NOT NULL, tournament_id VARCHAR, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT uq_games_circle_id_origin UNIQUE (circle_id, origin), 
	CONSTRAINT fk_games_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('f9fa94473d44fc8d','bf159a6c2c118871','f9fa94473d44fc8d','f9fa94473d44fc8d',NULL,'scopa',2,'063275eed8204ae9','2027-01-04 17:58:37.278884','2027-01-04 17:58:37.291081',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "915c8adf4d80826a", "name": "", "seats": 1, "players": ["e38119690d4ae03b"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "67c4ef13b4121e46", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('4e9f25f59bf02a4d','bf159a6c2c118871','4e9f25f59bf02a4d','4e9f25f59bf02a4d',NULL,'scopa',2,'34b101e50ae281c9','2027-01-04 17:58:37.296844','2027-01-04 17:58:37.301067',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "4a4d7b93ec39e30e", "name": "", "seats": 1, "players": ["7ccf1fae538184b0"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "6e942b224f658129", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('517a0d5ebabea68e','bf159a6c2c118871','517a0d5ebabea68e','517a0d5ebabea68e',NULL,'scopa',2,'5d001d8774b2b8f8','2027-01-04 17:58:37.304363','2027-01-04 17:58:37.308554',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "f2720e9f388526ca", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "fe4cab3725666530", "name": "", "seats": 1, "players": ["f06f1ade1ec6396f"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('c450368aee18bf3c','bf159a6c2c118871','c450368aee18bf3c','c450368aee18bf3c',NULL,'scopa',2,'ca2180d466925670','2027-01-04 17:58:37.311627','2027-01-04 17:58:37.315655',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "2272ccd84153bc81", "name": "", "seats": 1, "players": ["068b732c9d51e592"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "bc081bfd541530f8", "name": "", "seats": 1, "players": ["13a45afc2b8a8e31"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('0810940a2e374831','bf159a6c2c118871','0810940a2e374831','0810940a2e374831',NULL,'scopa',2,'bbfd59aaa41aa7f1','2027-01-04 17:58:37.318879','2027-01-04 17:58:37.324086',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "70bb4bbd95cc3d22", "name": "", "seats": 1, "players": ["04ce404ede37cce1"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "b3c803759ef0d2ed", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('0111fc65c8193da3','bf159a6c2c118871','0111fc65c8193da3','0111fc65c8193da3',NULL,'plain',3,'b4d115440d9d5e57','2027-01-04 17:58:37.327286','2027-01-04 17:58:37.335203',NULL,1,0,'{"rounds": 1, "rules": {"title": "L\u2019Asino", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "707723886edc9862", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "3a62efb21b56feaf", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "L\u2019Asino", "title_key": "l\u2019asino"}',0,0,0,NULL);
INSERT INTO "games" VALUES('7a9bb346ab2e7522','bf159a6c2c118871','7a9bb346ab2e7522','7a9bb346ab2e7522',NULL,'plain',3,'c9549b573845ffa4','2027-01-04 17:58:37.338261','2027-01-04 17:58:37.345337',NULL,1,0,'{"rounds": 1, "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "db03ed671a99bad1", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "d4d5a3cb6bc38778", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "L''Asino", "title_key": "l''asino"}',0,0,0,NULL);
INSERT INTO "games" VALUES('995c7a338063bc7b','bf159a6c2c118871','995c7a338063bc7b','995c7a338063bc7b',NULL,'plain',3,'21f57dd4af8d5442','2027-01-04 17:58:37.348173','2027-01-04 17:58:37.354894',NULL,1,0,'{"rounds": 1, "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "d6233abd0f3e256c", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "70b47f86d552e8ac", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "L''Asino", "title_key": "l''asino"}',0,0,0,NULL);
INSERT INTO "games" VALUES('6c5a7336ba9681fd','bf159a6c2c118871','6c5a7336ba9681fd','6c5a7336ba9681fd',NULL,'plain',3,'3da55e2223399d23','2027-01-04 17:58:37.357775','2027-01-04 17:58:37.364710',NULL,1,0,'{"rounds": 1, "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "1f9851c3b4636a47", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "9b1d8ebbbc1a317e", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "L''Asino", "title_key": "l''asino"}',0,0,0,NULL);
INSERT INTO "games" VALUES('b4685ae039947e5e','bf159a6c2c118871','b4685ae039947e5e','b4685ae039947e5e',NULL,'plain',3,'26e50851d43ba9be','2027-01-04 17:58:37.367506','2027-01-04 17:58:37.374520',NULL,1,0,'{"rounds": 1, "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "d9ef4660b67f8cb1", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "90297eb9d7da7fe8", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "L''Asino", "title_key": "l''asino"}',0,0,0,NULL);
INSERT INTO "games" VALUES('b635ae41ecdd5798','bf159a6c2c118871','b635ae41ecdd5798','b635ae41ecdd5798',NULL,'plain',3,'102a14190275dc91','2027-01-04 17:58:37.377331','2027-01-04 17:58:37.384048',NULL,1,0,'{"rounds": 1, "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "8b31db609dc760c3", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "03c72ba998d47635", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "L''Asino", "title_key": "l''asino"}',0,0,0,NULL);
INSERT INTO "games" VALUES('ae77aa40b27f422e','bf159a6c2c118871','ae77aa40b27f422e','ae77aa40b27f422e',NULL,'plain',3,'a691cad04536a605','2027-01-04 17:58:37.386988','2027-01-04 17:58:37.393777',NULL,1,0,'{"rounds": 1, "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "1d6e0d77a6fe759b", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "40fd13783b58041f", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "L''Asino", "title_key": "l''asino"}',0,0,0,NULL);
INSERT INTO "games" VALUES('898560e0c1c0e3c8','bf159a6c2c118871','898560e0c1c0e3c8','898560e0c1c0e3c8',NULL,'plain',3,'0f160f063a8a4898','2027-01-04 17:58:37.396569','2027-01-04 17:58:37.403233',NULL,1,0,'{"rounds": 1, "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "cf7ca72230dc0d38", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "98a3ad5906058bcb", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "L''Asino", "title_key": "l''asino"}',0,0,0,NULL);
INSERT INTO "games" VALUES('402ac4d9a3a160fa','bf159a6c2c118871','402ac4d9a3a160fa','402ac4d9a3a160fa',NULL,'plain',3,'d1daabfeacb46f3f','2027-01-04 17:58:37.406129','2027-01-04 17:58:37.413050',NULL,1,0,'{"rounds": 1, "rules": {"title": "L''Asino", "lowest_wins": false, "target": null, "deals": null}, "best_of": null, "sides": [{"id": "ceec8e692107d1b5", "name": "", "seats": 1, "players": ["451290d8db8a36b9"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "f789d891b64bf526", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": [], "title": "L''Asino", "title_key": "l''asino"}',0,0,0,NULL);
INSERT INTO "games" VALUES('d4f435fa48758a13','bf159a6c2c118871','d4f435fa48758a13','d4f435fa48758a13',NULL,'scopa',2,'3be5686d7171f2c9','2027-01-04 17:58:37.416515','2027-01-04 17:58:37.420403',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "88a5031ed5db7b6a", "name": "L''Aquila", "seats": 2, "players": ["451290d8db8a36b9", "d45bec340d889005"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}, {"id": "f6d2f226ccb1113a", "name": "L\u2019Aquila", "seats": 2, "players": ["be5565b8706ebf66", "5e27c367535faf14"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,NULL);
INSERT INTO "games" VALUES('7e7a02e5d341b88a8862','bf159a6c2c118871','table-bfce1ec529d477-a94adf0d7e77bf-0001','7e7a02e5d341b88a8862',NULL,'scopa',2,'7e7a02e5d341b88a8862be37de1ba13eee41','2027-01-04 17:58:37.443019','2027-01-04 17:58:37.454554',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "side0", "name": "", "seats": 1, "players": ["be5565b8706ebf66"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}, {"id": "side1", "name": "", "seats": 1, "players": ["e7cc18840c6a6805"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,'09f83872fcf403e2');
INSERT INTO "games" VALUES('3a8deef8801ceaaf0261','bf159a6c2c118871','table-bfce1ec529d477-53967d6f4d7f83-0001','3a8deef8801ceaaf0261',NULL,'scopa',2,'3a8deef8801ceaaf0261be37de1ba13eee41','2027-01-04 17:58:37.443723','2027-01-04 17:58:37.461150',NULL,1,0,'{"rounds": 1, "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "best_of": null, "sides": [{"id": "side0", "name": "", "seats": 1, "players": ["e38119690d4ae03b"], "total": 5, "place": 2, "won": false, "took_part": true, "tallies": {}}, {"id": "side1", "name": "", "seats": 1, "players": ["56be6a376683ec80"], "total": 21, "place": 1, "won": true, "took_part": true, "tallies": {}}], "unseated": []}',0,0,0,'09f83872fcf403e2');
CREATE TABLE links (
	"key" VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY ("key"), 
	CONSTRAINT uq_links_circle_id_series_id_role UNIQUE (circle_id, series_id, role), 
	CONSTRAINT fk_links_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('58B7Lyrr5l3euoHsRI-oSwNbmDk','bf159a6c2c118871','','circle');
CREATE TABLE marks (
	game_id VARCHAR NOT NULL, 
	token VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	deal INTEGER NOT NULL, 
	side VARCHAR NOT NULL, 
	withdrawn BOOLEAN NOT NULL, 
	late BOOLEAN NOT NULL, 
	CONSTRAINT pk_marks PRIMARY KEY (game_id, token), 
	CONSTRAINT fk_marks_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE players (
	circle_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR, 
	merged_into VARCHAR, presumed BOOLEAN DEFAULT 0 NOT NULL, own_name VARCHAR, 
	CONSTRAINT pk_players PRIMARY KEY (circle_id, id), 
	CONSTRAINT uq_players_circle_id_name_key UNIQUE (circle_id, name_key), 
	CONSTRAINT fk_players_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
INSERT INTO "players" VALUES('bf159a6c2c118871','e38119690d4ae03b','D’Angelo','d’angelo',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','451290d8db8a36b9','Anna','anna',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','7ccf1fae538184b0','D''Angelo','d''angelo',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','f06f1ade1ec6396f','D´Angelo','d ́angelo',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','068b732c9d51e592','D''Amico','d''amico',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','13a45afc2b8a8e31','D’Amico','d’amico',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','04ce404ede37cce1','Dell’Orto','dell’orto',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','be5565b8706ebf66','Bruno','bruno',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','d45bec340d889005','Carla','carla',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','5e27c367535faf14','Dario','dario',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','56be6a376683ec80','D''Urso','d''urso',NULL,0,NULL);
INSERT INTO "players" VALUES('bf159a6c2c118871','e7cc18840c6a6805','D’Urso','d’urso',NULL,0,NULL);
CREATE TABLE seatings (
	tournament_id VARCHAR NOT NULL, 
	seating_id VARCHAR NOT NULL, 
	series_id VARCHAR NOT NULL, 
	round INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	CONSTRAINT pk_seatings PRIMARY KEY (tournament_id, seating_id), 
	CONSTRAINT fk_seatings_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE, 
	CONSTRAINT uq_seatings_series_id UNIQUE (series_id)
);
INSERT INTO "seatings" VALUES('09f83872fcf403e2','92b88a7c3825385f-1','7e7a02e5d341b88a8862',1,1);
INSERT INTO "seatings" VALUES('09f83872fcf403e2','92b88a7c3825385f-2','3a8deef8801ceaaf0261',1,2);
CREATE TABLE ties (
	circle_id VARCHAR NOT NULL, 
	address VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	known VARCHAR, 
	id_there VARCHAR, 
	former_link VARCHAR, 
	trouble VARCHAR, 
	why VARCHAR NOT NULL, 
	CONSTRAINT pk_ties PRIMARY KEY (circle_id), 
	CONSTRAINT fk_ties_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE
);
CREATE TABLE tournament_changes (
	tournament_id VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	token VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	body JSON NOT NULL, 
	CONSTRAINT pk_tournament_changes PRIMARY KEY (tournament_id, version), 
	CONSTRAINT fk_tournament_changes_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE
);
INSERT INTO "tournament_changes" VALUES('09f83872fcf403e2',1,'8def2e1f0a0822ee','74d4f3dd3aafea37','2027-01-04 17:58:37.425995','{"kind": "open", "setup": {"name": "Coppa", "game": "scopa", "rules": {"target": 11, "primiera": "points", "primiera_needs_all_suits": true, "deal": 3, "drop_four_of_coins": false, "capture": "classic", "fewest_cards": false, "must_play_match": false, "last_card_scopa": false, "ace_sweeps": false, "ace_sweep_scores": false, "queen_is_eight": false, "napola": false, "re_bello": false, "bonus_points": false}, "format": "swiss", "rounds": 2, "table_size": 2, "best_of": 1, "best_of_from": null, "groups": null, "go_on": 2, "seeds": 0, "scoring": "places", "tie_breaks": ["head_to_head", "difference"], "minutes": null}, "entrants": [{"players": ["56be6a376683ec80"], "team": ""}, {"players": ["e38119690d4ae03b"], "team": ""}, {"players": ["e7cc18840c6a6805"], "team": ""}, {"players": ["be5565b8706ebf66"], "team": ""}], "lot": 979660}');
INSERT INTO "tournament_changes" VALUES('09f83872fcf403e2',2,'92b88a7c3825385f','draw-0','2027-01-04 17:58:37.437847','{"kind": "draw", "id": "92b88a7c3825385f", "lot": 198277, "seatings": [{"id": "92b88a7c3825385f-1", "entrants": [3, 2], "group": 0, "absent": null}, {"id": "92b88a7c3825385f-2", "entrants": [1, 0], "group": 0, "absent": null}], "knockout": false, "basis": []}');
CREATE TABLE tournaments (
	id VARCHAR NOT NULL, 
	circle_id VARCHAR NOT NULL, 
	origin VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	stamp VARCHAR NOT NULL, 
	started_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	deleted_at DATETIME, 
	others JSON NOT NULL, 
	contested BOOLEAN NOT NULL, 
	stale BOOLEAN NOT NULL, 
	name VARCHAR NOT NULL, 
	rounds INTEGER NOT NULL, 
	finished BOOLEAN NOT NULL, 
	CONSTRAINT pk_tournaments PRIMARY KEY (id), 
	CONSTRAINT fk_tournaments_circle_id FOREIGN KEY(circle_id) REFERENCES circles (id) ON DELETE CASCADE, 
	CONSTRAINT uq_tournaments_circle_id_origin UNIQUE (circle_id, origin)
);
INSERT INTO "tournaments" VALUES('09f83872fcf403e2','bf159a6c2c118871','09f83872fcf403e2',2,'f0fa42f38657e2ec','2027-01-04 17:58:37.425995','2027-01-04 17:58:37.559570',NULL,'[]',0,0,'Coppa',1,0);
CREATE TABLE versions (
	game_id VARCHAR NOT NULL, 
	tip VARCHAR NOT NULL, 
	changes JSON NOT NULL, 
	CONSTRAINT pk_versions PRIMARY KEY (game_id, tip), 
	CONSTRAINT fk_versions_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE INDEX ix_games_circle_id_started_at ON games (circle_id, started_at);
CREATE INDEX ix_games_series_id ON games (series_id);
CREATE INDEX ix_games_history ON games (circle_id, deleted_at, started_at, origin);
CREATE INDEX ix_games_history_by_game ON games (circle_id, game, deleted_at, started_at, origin);
CREATE INDEX ix_appearances_player ON appearances (circle_id, player_id, seated, game_id);
CREATE INDEX ix_circle_changes_circle_id_subject ON circle_changes (circle_id, subject);
CREATE INDEX ix_circle_changes_circle_id_clock ON circle_changes (circle_id, clock);
COMMIT;
